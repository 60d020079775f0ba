//! Every shape that the core has, from its name to the packed map.

use warren::{Corner, Gradient, Side};
use warren_levels::shape_named;

use super::*;

/// Each kind of shape, with every side, corner, gradient and piece, in a tile of 8 px.
fn every_shape() -> Vec<(String, Shape)> {
    let (left, top, right, bottom) = (1, 2, 3, 4);
    let mut all = vec![
        ("empty".into(), Shape::Empty),
        ("solid".into(), Shape::Solid),
        ("sensor".into(), warren::Tile::SENSOR.shape),
        (
            "sensor_box_1_2_3_4".into(),
            Shape::Sensor {
                left,
                top,
                right,
                bottom,
            },
        ),
        ("box_1_2_3_4".into(), solid_box([1, 2, 3, 4])),
        ("half_left".into(), solid_box([0, 0, 4, 0])),
        ("half_top".into(), solid_box([0, 0, 0, 4])),
        ("half_right".into(), solid_box([4, 0, 0, 0])),
        ("half_bottom".into(), solid_box([0, 4, 0, 0])),
    ];
    for (name, side) in ["left", "right", "top", "bottom"]
        .into_iter()
        .zip(Side::ALL)
    {
        all.push((format!("one_way_{name}"), Shape::OneWay(side)));
        all.push((
            format!("one_way_{name}_box_1_2_3_4"),
            Shape::OneWayBox {
                side,
                left,
                top,
                right,
                bottom,
            },
        ));
    }
    for (name, corner) in [
        ("top_left", Corner::TopLeft),
        ("top_right", Corner::TopRight),
        ("bottom_left", Corner::BottomLeft),
        ("bottom_right", Corner::BottomRight),
    ] {
        let stairs = |gradient, piece| Shape::OneWaySlope {
            corner,
            gradient,
            piece,
        };
        all.push((format!("slope_{name}"), Shape::Slope(corner)));
        all.push((
            format!("one_way_slope_{name}"),
            stairs(Gradient::OneInOne, 0),
        ));
        for gradient in [Gradient::OneInTwo, Gradient::OneInFour] {
            for piece in 0..gradient.pieces() {
                let name = format!("slope_{name}_{}_of_{}", piece + 1, gradient.pieces());
                all.push((format!("one_way_{name}"), stairs(gradient, piece)));
                all.push((
                    name,
                    Shape::GentleSlope {
                        corner,
                        gradient,
                        piece,
                    },
                ));
            }
        }
    }
    all
}

#[test]
fn every_shape_has_a_name_and_is_read_back_from_the_packed_map() {
    let (names, expected): (Vec<String>, Vec<Shape>) = every_shape().into_iter().unzip();
    let named = names.iter().map(|name| shape_named(name, 8).unwrap());
    assert_eq!(named.collect::<Vec<_>>(), expected);

    let tiles = names.iter().enumerate();
    let tiles = tiles.map(|(id, name)| format!(r#"<tile id="{id}" type="{name}"/>"#));
    let tileset = TILESET.replace("/>", &format!(">{}</tileset>", tiles.collect::<String>()));
    let cells: Vec<u32> = (1..=names.len() as u32).collect();
    let text = tmx(
        cells.len() as u32,
        1,
        &(tileset + &csv_layer("Collision", &cells)),
    );
    let packed = Outcome::of(&Folder::new().project(text), &["--strict"]);
    assert_eq!(packed.row(0), expected);
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest() {
    let error = shape_named("slope_botom_left", 8).unwrap_err().to_string();
    assert!(
        error.contains(r#"the nearest is "slope_bottom_left""#),
        "{error}"
    );
    for name in [
        "",
        "slope_top_left_3_of_2",
        "slope_top_left_1_of_3",
        "box_1_2_3",
        "box_1_2_3_256",
    ] {
        assert!(shape_named(name, 8).is_err(), "{name}");
    }
}
