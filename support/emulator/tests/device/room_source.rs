//! Writes a room as Tiled would, and packs it as `warren pack` does.

use anyhow::Result;
use warren_levels::Project;

use crate::root;

pub struct RoomSource {
    pub name: String,
    view: &'static str,
    /// Each cell's number in the terrain's tileset.
    pub cells: [[usize; 20]; 12],
    objects: Vec<String>,
}

impl RoomSource {
    /// A room with nothing but a floor and an exit.
    pub fn new(name: &str, view: &'static str) -> Self {
        let mut room = Self {
            name: name.to_owned(),
            view,
            cells: [[0; 20]; 12],
            objects: Vec::new(),
        };
        room.cells[11].fill(1);
        room.add("exit", [380, 0, 20, 20], "");
        room
    }

    /// Adds a thing with properties such as `"toward=up travel=20"`. Its name is `tN`, where N is
    /// how many were there before it.
    pub fn add(&mut self, class: &str, [x, y, width, height]: [i32; 4], settings: &str) {
        let (nth, id) = (self.objects.len(), self.objects.len() + 1);
        let settings = settings
            .split_whitespace()
            .flat_map(|it| it.split_once('='));
        let properties = properties(settings);
        self.objects.push(format!(
            r#"<object id="{id}" name="t{nth}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">{properties}</object>"#
        ));
    }

    /// Like [`add`](Self::add), but takes the thing out again if the room then does not pack.
    pub fn try_add(&mut self, class: &str, area: [i32; 4], settings: &str) -> bool {
        self.add(class, area, settings);
        self.pack().inspect_err(|_| _ = self.objects.pop()).is_ok()
    }

    pub fn pack(&self) -> Result<Vec<u8>> {
        let heading = [
            ("name", &*self.name),
            ("view", self.view),
            ("warren_room", "1"),
        ];
        let cells: Vec<_> = self
            .cells
            .as_flattened()
            .iter()
            .map(usize::to_string)
            .collect();
        let text = format!(
            r#"<map orientation="orthogonal" width="20" height="12" tilewidth="20" tileheight="20">{}<tileset firstgid="1" source="{}"/><layer name="terrain" width="20" height="12"><data encoding="csv">{}</data></layer><objectgroup name="things">{}</objectgroup></map>"#,
            properties(heading.into_iter()),
            root().join("Source/rooms/warren.tsx").display(),
            cells.join(","),
            self.objects.concat()
        );
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("room.tmx");
        std::fs::write(&path, text)?;
        Ok(Project::read(&path)?.level(None)?.pack(None)?.bytes)
    }
}

fn properties<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let each = pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}
