//! Finds the targets of links.

use std::collections::HashMap;

use crate::model::{FarLink, Level, Value};

/// The index of each of a level's objects, by its id.
pub fn objects_by_id(level: &Level) -> HashMap<&str, usize> {
    let objects = level.objects.iter().enumerate().rev();
    let objects = objects.filter(|(_, object)| !object.id.is_empty());
    objects
        .map(|(index, object)| (&*object.id, index))
        .collect()
}

/// All that a link to another level can lead to.
pub struct Targets<'a> {
    /// Each level's index, and the indices of its objects by their ids and names.
    levels: HashMap<&'a str, (usize, HashMap<&'a str, usize>)>,
}

impl<'a> Targets<'a> {
    pub fn of(levels: &'a [Level]) -> Self {
        let entry = |(index, level): (usize, &'a Level)| {
            let mut objects = objects_by_id(level);
            for (index, object) in level.objects.iter().enumerate() {
                objects.entry(&object.name).or_insert(index);
            }
            (level.name().unwrap_or(""), (index, objects))
        };
        // In reverse, so that the first of two with one name is kept.
        let levels = levels.iter().enumerate().rev().map(entry).collect();
        Self { levels }
    }

    /// The index of the level, and of the object if the link names one.
    pub fn find(&self, link: &FarLink) -> Option<(usize, Option<usize>)> {
        let (level, objects) = self.levels.get(&*link.level)?;
        match &*link.object {
            "" => Some((*level, None)),
            object => Some((*level, Some(*objects.get(object)?))),
        }
    }
}

pub fn broken_link(link: &Value) -> String {
    format!("it links to {link}, which is not in this map; choose another, or clear the link")
}
