//! The figures as Markdown tables and as a chart.

use crate::measure::Figures;
use crate::systems::Kind;

/// A piece of work's name, and each system's figures for it, ours first.
pub type Results = (String, Vec<Figures>);

pub const HEADING: &str = "| Work | System | Instructions | ns | × warren | Pixels gone | Inside a wall | Inside an actor |\n|---|---|--:|--:|--:|--:|--:|--:|";

pub fn rows((work, all): &Results) -> String {
    let row = |(index, it): (usize, &Figures)| {
        let work = if index == 0 { work } else { "" };
        let instructions = it.instructions.map_or(String::new(), grouped);
        let (time, ratio) = (grouped(it.nanoseconds), it.nanoseconds / all[0].nanoseconds);
        let (walls, actors) = (percent(it.in_walls), percent(it.in_actors));
        format!(
            "| {work} | {} | {instructions} | {time} | {ratio:.1} | {:.2} | {walls} | {actors} |\n",
            it.name, it.pixels
        )
    };
    all.iter().enumerate().map(row).collect()
}

fn percent(share: f64) -> String {
    if share == 0.0 {
        "0".into()
    } else {
        format!("{:.2}%", share * 100.0)
    }
}

pub fn grouped(number: f64) -> String {
    match number.round() as u64 {
        ..100 => format!("{number:.1}"),
        whole @ ..1000 => whole.to_string(),
        whole @ ..1_000_000 => format!("{},{:03}", whole / 1000, whole % 1000),
        _ => format!("{:.1} million", number / 1e6),
    }
}

/// Time a move, as dots on a logarithmic scale from 1 ns to 100 µs.
pub fn chart(results: &[Results]) -> String {
    const ROW: usize = 18;
    let across = |nanoseconds: f64| 270.0 + nanoseconds.max(1.0).log10() * 90.0;
    let (mut marks, mut y) = (String::new(), 48);
    for (work, all) in results {
        y += ROW + 8;
        marks += &format!("<text x='12' y='{y}' font-weight='bold'>{work}</text>\n");
        for it in all {
            y += ROW;
            let colour = match it.kind {
                Kind::Ours => "#c2410c",
                Kind::Peer => "#1e3a5f",
                Kind::Baseline => "#6b7280",
            };
            let (x, middle, time) = (across(it.nanoseconds), y - 4, grouped(it.nanoseconds));
            let note = if it.in_walls > 0.01 {
                format!(", but {:.0}% end inside a wall", it.in_walls * 100.0)
            } else {
                String::new()
            };
            marks += &format!(
                "<g fill='{colour}'><text x='24' y='{y}'>{}</text><circle cx='{x:.1}' cy='{middle}' r='5'/>\
                 <text x='{:.1}' y='{y}'>{time}{note}</text></g>\n",
                it.name,
                x + 9.0
            );
        }
    }
    let mut scale = String::new();
    for (power, label) in (0..).zip(["1 ns", "10 ns", "100 ns", "1 µs", "10 µs", "100 µs"]) {
        let x = across(10f64.powi(power));
        scale += &format!(
            "<path d='M{x} 56V{}' stroke='#e5e7eb'/><text x='{x}' y='50' text-anchor='middle'>{label}</text>\n",
            y + 6
        );
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='780' height='{0}' font-family='sans-serif' font-size='12'>\n\
         <rect width='780' height='{0}' fill='white'/>\n\
         <text x='12' y='24' font-size='15' font-weight='bold'>Nanoseconds for one move on a desktop (further left is faster)</text>\n\
         {scale}{marks}</svg>\n",
        y + ROW
    )
}
