//! `warren web`: builds the game whose folder the command is run in as a web page.

use anyhow::Result;
use warren_bundle::{Server, build_site};

use crate::pdx::current_project;

#[derive(clap::Args)]
pub struct Arguments {
    /// Then serve it on localhost. A browser keeps a separate save for each port
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8400")]
    serve: Option<u16>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let project = current_project()?;
    // Before the build, so that a port in use is reported at once.
    let server = arguments.serve.map(Server::bind).transpose()?;
    let site = build_site(&project)?;
    println!("{}\n{}", site.folder.display(), site.zip.display());
    let kilobytes = site.zip_bytes.div_ceil(1000);
    eprintln!("Put the folder on any static host, or upload the zip ({kilobytes} kB) to itch.io.");
    match server {
        Some(server) => {
            println!("{}", server.url());
            eprintln!("Open that address in a browser. Ctrl+C stops the server.");
            server.serve(&site.files);
        }
        None => eprintln!("To play it here, add --serve."),
    }
    Ok(())
}
