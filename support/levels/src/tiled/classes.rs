//! The default properties of Tiled's custom classes.
//!
//! A map names a class but stores only the members that differ from their defaults. The defaults,
//! which may well include `solid`, are in a `.tiled-project` file that the map does not name. So
//! the project is looked for in the map's folder and the folders above it.
//!
//! Before Tiled 1.9 they were in a file of object types, which the project names if there is one.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{properties, schema};
use crate::files::{self, Files};
use crate::model::Properties;

/// How many folders above the map's own are searched.
const FOLDERS_UP: usize = 4;

/// The name that Tiled gives a file of object types.
const OBJECT_TYPES: &str = "objecttypes.xml";

/// The classes that apply to the maps in one folder. No file is read until a class is used.
pub struct Classes<'a> {
    files: &'a Files,
    /// `None` if no defaults should be applied.
    folder: Option<PathBuf>,
    found: OnceCell<Found>,
}

#[derive(Default)]
struct Found {
    defaults: HashMap<String, Properties>,
    unread: Vec<String>,
}

impl Found {
    fn leave_out(&mut self, file: &Path, error: &anyhow::Error) {
        self.unread.push(format!(
            "the defaults of the classes in {} are left out: {error:#}",
            file.display()
        ));
    }
}

impl<'a> Classes<'a> {
    pub fn new(files: &'a Files, folder: Option<&Path>) -> Self {
        Self {
            files,
            folder: folder.map(files::identity),
            found: OnceCell::new(),
        }
    }

    /// Adds the defaults of `class` that `properties` does not override.
    pub fn apply(&self, class: &str, properties: &mut Properties) -> Result<()> {
        if class.is_empty() {
            return Ok(());
        }
        if let Some(defaults) = self.found.get_or_init(|| self.search()).defaults.get(class) {
            self.files.budget.spend(defaults.weight())?;
            properties.inherit(defaults);
        }
        Ok(())
    }

    /// A sentence for each project file that was needed and could not be read.
    pub fn unread(&self) -> Vec<String> {
        self.found
            .get()
            .map_or_else(Vec::new, |found| found.unread.clone())
    }

    /// Reads the projects in the nearest folder that has one that includes the map.
    fn search(&self) -> Found {
        let mut found = Found::default();
        let Some(own) = &self.folder else {
            return found;
        };
        for folder in own.ancestors().take(1 + FOLDERS_UP) {
            let mut included = false;
            for project in projects_in(folder) {
                match self.read(&project, own, &mut found) {
                    Ok(includes_map) => included |= includes_map,
                    Err(error) => found.leave_out(&project, &error),
                }
            }
            let types = folder.join(OBJECT_TYPES);
            if !included && types.is_file() {
                self.read_object_types(&types, &mut found);
            }
            if included {
                break;
            }
        }
        found
    }

    /// Adds a project's classes to `found` if one of its folders includes `own`, and says so.
    fn read(&self, project: &Path, own: &Path, found: &mut Found) -> Result<bool> {
        self.files.with_document(project, schema::storage, |root| {
            let folders = root.list("folders").iter().filter_map(|name| name.as_str());
            let mut folders = folders.map(|name| files::identity(&files::resolve(project, name)));
            if project.parent() != Some(own) && !folders.any(|folder| own.starts_with(folder)) {
                return Ok(false);
            }
            for class in root.list("propertyTypes") {
                let members = properties::read_list(class.list("members"), &self.files.budget)?;
                found.defaults.entry(class.name("name")).or_insert(members);
            }
            if let Some(name) = root.str("objectTypesFile").filter(|name| !name.is_empty()) {
                self.read_object_types(&files::resolve(project, name), found);
            }
            Ok(true)
        })
    }

    fn read_object_types(&self, file: &Path, found: &mut Found) {
        let read = self.files.with_document(file, schema::storage, |root| {
            for class in root.children() {
                // In XML the properties are the type's own children.
                let members = class.each("property", "properties");
                let members = properties::read_list(members, &self.files.budget)?;
                found.defaults.entry(class.name("name")).or_insert(members);
            }
            Ok(())
        });
        if let Err(error) = read {
            found.leave_out(file, &error);
        }
    }
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_project = |name: &str| {
        name.to_ascii_lowercase().ends_with(".tiled-project") && !name.starts_with("._")
    };
    let entries = entries.filter(|entry| is_project(&entry.file_name().to_string_lossy()));
    let mut projects: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    projects.sort();
    projects
}
