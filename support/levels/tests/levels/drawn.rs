//! Shapes that are drawn: on tiles in the collision editor, and as objects in a layer of walls.

use warren::{Corner, Gradient, Rules, Side, Tile, rect};

use super::*;

/// A map whose tile 0 has `drawing`, with `cells` in rows of `columns`.
fn map(size: u32, drawing: &str, columns: usize, cells: &[u32]) -> String {
    let tileset = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="{size}" tileheight="{size}"><tile id="0"><objectgroup>{drawing}</objectgroup></tile></tileset>"#
    );
    let (rows, layer) = (cells.len() / columns, csv_layer("Walls", cells));
    format!(
        r#"<map width="{columns}" height="{rows}" tilewidth="{size}" tileheight="{size}">{tileset}{layer}</map>"#
    )
}

fn pack(text: &str) -> Outcome {
    Outcome::of(&Folder::new().project(text), &[])
}

fn polygon(points: &[[f64; 2]]) -> String {
    let points: Vec<String> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
    format!(
        r#"<object x="0" y="0"><polygon points="{}"/></object>"#,
        points.join(" ")
    )
}

fn object(x: i32, y: i32, width: i32, height: i32, more: &str) -> String {
    format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}" {more}/>"#)
}

fn gentle(corner: Corner, gradient: Gradient, piece: u8) -> Shape {
    Shape::GentleSlope {
        corner,
        gradient,
        piece,
    }
}

/// Whether the core finds a wall at a place.
fn is_blocked(walls: &Layer<'_>, [x, y]: [f64; 2]) -> bool {
    let fixed = |pixels: f64| warren::Fixed::from_bits((pixels * 65_536.0) as i32);
    let mut table = [Tile::EMPTY; 64];
    let speck = rect(fixed(x), fixed(y), fixed(0.01), fixed(0.01));
    walls
        .tile_map(&mut table)
        .unwrap()
        .overlaps(speck, Rules::DEFAULT)
}

#[test]
fn every_slope_however_flipped_blocks_where_it_was_drawn() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, length) in [8, 10, 16, 50]
        .into_iter()
        .flat_map(|size| [1, 2, 4].map(|n| (size, n)))
    {
        for piece in 0..length {
            let side = f64::from(size);
            let surface = |x: f64| side - (side * f64::from(piece) + x) / f64::from(length);
            let drawing = polygon(&[
                [0.0, surface(0.0)],
                [side, surface(side)],
                [side, side],
                [0.0, side],
            ]);
            // A gentle slope that is flipped diagonally is too steep for the core.
            let flips: Vec<u32> = (0..8)
                .filter(|flips| length == 1 || flips & 1 == 0)
                .collect();
            let cells: Vec<u32> = flips.iter().map(|flips| 1 | flips << 29).collect();
            let packed = pack(&map(size, &drawing, cells.len(), &cells));
            packed.warns(&[]);
            for (column, flips) in flips.iter().enumerate().cycle().take(200) {
                let [x, y] = [(); 2].map(|()| random.f64() * (side - 0.02));
                let unflip = |along: f64, bit: u32| {
                    if flips & bit == 0 {
                        along
                    } else {
                        side - along
                    }
                };
                let (across, down) = (unflip(x, 4), unflip(y, 2));
                let (across, down) = if flips & 1 == 0 {
                    (across, down)
                } else {
                    (down, across)
                };
                let depth = down - surface(across);
                let blocked = is_blocked(&packed.walls(), [column as f64 * side + x, y]);
                assert!(
                    depth.abs() < 0.05 || blocked == (depth > 0.0),
                    "{size} {length} {piece} {flips}"
                );
            }
        }
    }
}

#[test]
fn a_shape_that_is_drawn_with_a_shaky_hand_is_the_shape_that_was_meant() {
    let packed = pack(&map(
        16,
        &polygon(&[[0.4, 15.3], [16.6, 8.4], [15.5, 16.7]]),
        1,
        &[1],
    ));
    assert_eq!(
        packed.row(0),
        [gentle(Corner::BottomRight, Gradient::OneInTwo, 0)]
    );
    packed.warns(&[]);
    let packed = pack(&map(
        16,
        r#"<object x="-1.2" y="0.7" width="17.5" height="14.9"/>"#,
        2,
        &[0, 1],
    ));
    assert_eq!(
        (packed.walls().name, packed.plan()),
        ("Walls", vec![".#".into()])
    );
    packed.warns(&[]);
}

#[test]
fn a_rotated_box_and_a_closed_line_are_read() {
    let rotated = pack(&map(16, &object(16, 0, 16, 4, r#"rotation="90""#), 1, &[1]));
    assert_eq!(rotated.row(0), [solid_box([12, 0, 0, 0])]);
    let closed = r#"<object x="0" y="16"><polyline points="0,0 16,-16 16,0 0,0"/></object>"#;
    assert_eq!(pack(&map(16, closed, 1, &[1])).plan(), ["/"]);
}

#[test]
fn a_drawn_shape_can_be_one_way_or_a_sensor() {
    let row = |drawing: &str| pack(&map(16, drawing, 1, &[1])).row(0)[0];
    assert_eq!(
        row(&object(0, 0, 16, 4, r#"type="oneway""#)),
        Shape::OneWay(Side::Top)
    );
    let ledge = row(&object(2, 6, 12, 4, r#"type="oneway""#));
    assert!(matches!(
        ledge,
        Shape::OneWayBox {
            side: Side::Top,
            left: 2,
            top: 6,
            right: 2,
            ..
        }
    ));
    let stairs = polygon(&[[0.0, 0.0], [16.0, 16.0], [0.0, 16.0]])
        .replace("<object ", r#"<object name="one way" "#);
    assert!(matches!(
        row(&stairs),
        Shape::OneWaySlope {
            corner: Corner::BottomLeft,
            piece: 0,
            ..
        }
    ));
    let spikes = row(&object(2, 8, 12, 8, r#"type="spikes""#));
    assert!(matches!(
        spikes,
        Shape::Sensor {
            left: 2,
            top: 8,
            right: 2,
            bottom: 0
        }
    ));
}

#[test]
fn what_the_core_has_no_shape_for_is_approximated_with_a_warning() {
    let gentle = polygon(&[[0.0, 16.0], [16.0, 8.0], [16.0, 16.0]]);
    pack(&map(16, &gentle, 1, &[1 | 1 << 29])).warns(&["not a box, or a slope of 1 in 1, 2 or 4"]);
    let line = r#"<object x="0" y="16"><polyline points="0,0 16,0"/></object>"#;
    for (drawing, gid, name) in [
        (
            r#"<object x="2" y="2" width="12" height="12"><ellipse/></object>"#,
            1,
            "box_2_2_2_2",
        ),
        (
            &*(object(0, 0, 4, 16, "") + &object(12, 0, 4, 16, "")),
            1,
            "",
        ),
        (
            r#"<object width="12" height="8"><capsule/></object>"#,
            1 | 3 << 29,
            "box_0_0_4_8",
        ),
        (line, 1, "box_0_15_0_0"),
    ] {
        let project = Folder::new().project(map(16, drawing, 1, &[gid]));
        let packed = Outcome::of(&project, &[]);
        packed.warns(&[&format!("the nearest, {name}")]);
        assert!(packed.warnings[0].ends_with("[approximation]"));
        // The flag that the warning offers gives the same shape, with no warning.
        let offer = packed.warnings[0].split("--tile ").nth(1).unwrap();
        let settled = Outcome::of(
            &project,
            &["--tile", offer.split(' ').next().unwrap(), "--strict"],
        );
        assert_eq!(settled.row(0), packed.row(0), "{drawing}");
    }
}

#[test]
fn a_tile_that_is_larger_or_offset_blocks_where_it_is_drawn() {
    let text = map(8, &object(4, 0, 12, 16, ""), 3, &[0, 0, 0, 1, 0, 0]);
    let large = text.replace(
        r#""t" tilewidth="8" tileheight="8""#,
        r#""t" tilewidth="16" tileheight="16""#,
    );
    let packed = pack(&large);
    let half = solid_box([4, 0, 0, 0]);
    assert_eq!(packed.walls().origin.y, (-8).into());
    for y in [1, 2] {
        assert_eq!(packed.row(y)[..3], [half, Shape::Solid, Shape::Empty]);
    }
    packed.warns(&[]);
    let scaled = pack(&large.replace(r#"name="t""#, r#"name="t" tilerendersize="grid""#));
    assert_eq!(scaled.row(1)[0], solid_box([2, 0, 0, 0]));
    let offset = map(8, &object(0, 0, 8, 8, ""), 2, &[1, 0])
        .replace("<tile ", r#"<tileoffset x="4" y="0"/><tile "#);
    assert_eq!(pack(&offset).row(0)[..2], [half, solid_box([0, 0, 4, 0])]);
}

fn collision_objects(objects: &str) -> String {
    tmx(
        8,
        8,
        &format!(r#"{TILESET}<objectgroup name="Collision">{objects}</objectgroup>"#),
    )
}

#[test]
fn objects_in_a_collision_layer_are_cut_into_cells() {
    let ramp = polygon(&[[0.0, 16.0], [32.0, 8.0], [32.0, 16.0]]);
    let objects = [
        &object(0, 16, 20, 8, ""),
        &object(20, 16, 12, 8, ""),
        &ramp,
        &object(0, 0, 16, 12, r#"type="OneWay""#),
        &object(24, 0, 8, 8, r#"type="ladder""#),
        r#"<object x="3" y="3"><point/></object>"#,
    ];
    let packed = pack(&collision_objects(&objects.concat()));
    assert_eq!(packed.plan(), ["==.H", "????", "####"]);
    let pieces = [0, 1, 2, 3].map(|piece| gentle(Corner::BottomRight, Gradient::OneInFour, piece));
    assert_eq!(packed.row(1), pieces);
    assert_eq!(packed.walls().picture(1), None);
    assert_eq!(packed.map.objects().count(), 6);
    packed.warns(&[]);

    let corner = object(0, 0, 4, 8, r#"id="5""#) + &object(0, 4, 16, 4, "");
    pack(&collision_objects(&corner))
        .warns(&["object (id 5) at (0, 0), in the cell at (0, 0): a cell holds only"]);
}

#[test]
fn boxes_block_exactly_where_they_are_unless_there_is_a_warning() {
    let (mut random, folder, mut exact) = (fastrand::Rng::with_seed(2), Folder::new(), 0);
    for _ in 0..100 {
        // In steps of 4 px, so that a missing corner is bigger than the slip of a hand.
        let mut pick = |range| 4 * random.i32(range);
        let boxes = [(); 3].map(|()| [pick(-4..8), pick(-4..8), pick(1..6), pick(1..6)]);
        let objects = boxes.map(|[x, y, width, height]| object(x, y, width, height, ""));
        let packed = Outcome::of(&folder.project(collision_objects(&objects.concat())), &[]);
        if !packed.warnings.is_empty() {
            continue;
        }
        exact += 1;
        for (x, y) in (-5..14).flat_map(|x| (-5..14).map(move |y| (4 * x + 1, 4 * y + 1))) {
            let holds = |&[left, top, width, height]: &[i32; 4]| {
                (left..left + width).contains(&x) && (top..top + height).contains(&y)
            };
            let blocked = is_blocked(&packed.walls(), [x, y].map(f64::from));
            assert_eq!(blocked, boxes.iter().any(holds), "{boxes:?} at {x}, {y}");
        }
    }
    assert!(exact > 40, "{exact}");
}

#[test]
fn a_layer_that_is_offset_from_the_other_walls_is_cut_to_their_grid() {
    let moved = csv_layer("Walls 2", &[0, 0, 1, 0]).replace("<layer ", r#"<layer offsetx="3" "#);
    let packed = pack(&tmx(
        4,
        1,
        &(TILESET.to_owned() + &csv_layer("Walls", &[1, 1, 0, 0]) + &moved),
    ));
    assert_eq!(
        packed.row(0)[1..4],
        [
            Shape::Solid,
            solid_box([3, 0, 0, 0]),
            solid_box([0, 0, 5, 0])
        ]
    );
    packed.warns(&[]);
}

#[test]
fn an_animation_whose_frames_collide_differently_is_warned_of() {
    let frames = r#"</objectgroup><animation><frame tileid="0"/><frame tileid="1"/></animation></tile><tile id="1" type="empty">"#;
    let text = map(8, &object(0, 0, 8, 8, ""), 1, &[1]).replace("</objectgroup>", frames);
    pack(&text).warns(&["is animated, and the different shape of frame 1 is ignored"]);
}

#[test]
fn a_shape_in_the_collision_editor_may_come_from_a_template() {
    let folder = Folder::new();
    let slab = object(0, 0, 16, 4, "");
    folder.write("slab.tx", format!("<template>{slab}</template>"));
    let text = map(16, r#"<object template="slab.tx" x="0" y="8"/>"#, 1, &[1]);
    let packed = Outcome::of(&folder.project(&text), &["--strict"]);
    assert_eq!(packed.row(0), [solid_box([0, 8, 0, 4])]);
    folder.refuses(
        text.replace("slab", "gone"),
        &["tile 0", "the template \"gone.tx\" is missing"],
    );
}
