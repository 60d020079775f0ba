//! Runs warren's collision core, its peers and two plain baselines on the same work, prints their
//! figures and draws the chart in docs/performance.md.

mod measure;
mod report;
mod systems;
mod work;

use anyhow::{Context, Result, bail};

use work::Work;

const USAGE: &str = "usage: warren-bench [--no-counts] [--chart FILE.svg]";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut arguments = arguments.iter().map(String::as_str);
    let (mut count, mut chart) = (true, None);
    while let Some(argument) = arguments.next() {
        match argument {
            "--no-counts" => count = false,
            "--chart" => chart = Some(arguments.next().context(USAGE)?),
            "--once" => return once(arguments.next(), arguments.next()),
            _ => bail!(USAGE),
        }
    }
    println!("{}", report::HEADING);
    let mut results = Vec::new();
    for work in Work::all() {
        let figures = measure::measure(&systems::entrants(&work), &work, count)?;
        let result = (work.name, figures);
        print!("{}", report::rows(&result));
        results.push(result);
    }
    chart.map_or(Ok(()), |path| {
        std::fs::write(path, report::chart(&results))
            .with_context(|| format!("cannot write {path}"))
    })
}

/// One system on one piece of work: this program runs itself so, under callgrind.
fn once(work: Option<&str>, entrant: Option<&str>) -> Result<()> {
    let work = Work::all()
        .into_iter()
        .find(|it| Some(&*it.name) == work)
        .context("no such work")?;
    let entrants = systems::entrants(&work);
    let entrant = entrants
        .iter()
        .find(|it| Some(it.name) == entrant)
        .context("no such system")?;
    measure::run_once(entrant, &work);
    Ok(())
}
