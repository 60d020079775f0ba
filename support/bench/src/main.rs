//! Runs warren's collision core, its peers and two plain baselines on the same work, prints their
//! figures and draws the chart in docs/performance.md.

mod course;
mod growth;
mod measure;
mod report;
mod systems;
mod work;

use anyhow::{Context, Result, anyhow, bail};

use work::Work;

const USAGE: &str =
    "usage: warren-bench [--only WORK] [--no-counts] [--chart FILE.svg] | warren-bench --growth";

fn main() -> Result<()> {
    // The largest worlds pass over the stack as they are made.
    let thread = std::thread::Builder::new().stack_size(1 << 27).spawn(run)?;
    thread.join().map_err(|_| anyhow!("it panicked"))?
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut arguments = arguments.iter().map(String::as_str);
    let (mut count, mut chart, mut only) = (true, None, "");
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().context(USAGE);
        match argument {
            "--no-counts" => count = false,
            "--chart" => chart = Some(value()?),
            "--only" => only = value()?,
            "--growth" => return growth::report(),
            // This program runs itself with these two, under callgrind.
            "--once" => return once(value()?, value()?),
            "--grow" => return growth::run_once(value()?, value()?.parse()?),
            _ => bail!(USAGE),
        }
    }
    println!("{}", report::HEADING);
    let mut results = Vec::new();
    for work in Work::all().into_iter().filter(|it| it.name.contains(only)) {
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

/// One system on one piece of work.
fn once(work: &str, entrant: &str) -> Result<()> {
    let work = Work::all().into_iter().find(|it| it.name == work);
    let work = work.context("no such work")?;
    let entrants = systems::entrants(&work);
    let entrant = entrants.iter().find(|it| it.name == entrant);
    measure::run_once(entrant.context("no such system")?, &work);
    Ok(())
}
