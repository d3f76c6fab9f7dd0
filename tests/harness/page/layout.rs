//! All of a chart can be seen, on a phone too.

use roxmltree::{Document, Node};

use crate::support::Desk;

/// Each chart of a page, as it is drawn for a wide screen and for a narrow one.
fn figures(page: &str) -> Vec<[Document<'_>; 2]> {
    let figures = page.split("<figure>").skip(1).map(|it| it.split("</figure>").next().unwrap());
    let both = |figure| {
        let charts = str::split_inclusive(figure, "</svg>").map(|it| Document::parse(it).unwrap());
        charts.collect::<Vec<_>>().try_into().expect("a wide chart and a narrow one")
    };
    figures.map(both).collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).map_or(0.0, |text| text.parse().unwrap())
}

fn all<'d>(chart: &'d Document, tag: &'d str) -> impl Iterator<Item = Node<'d, 'd>> {
    chart.descendants().filter(move |node| node.has_tag_name(tag))
}

/// From the chart's left edge.
fn x_of(node: Node, attribute: &str) -> f64 {
    let shift = |node: Node| {
        let text = node.attribute("transform")?.strip_prefix("translate(")?;
        Some(text.split(' ').next()?.parse::<f64>().unwrap())
    };
    number(node, attribute) + node.ancestors().filter_map(shift).sum::<f64>()
}

fn page_of(desk: &Desk, command: &str) -> String {
    desk.yomi(&format!("{command} --seed 1 --out it --force"));
    desk.yomi("report it");
    desk.read("it/report.html")
}

#[test]
fn on_a_phone_each_chart_fits_the_screen_and_loses_no_mark() {
    let desk = Desk::new();
    for command in [
        "matrix -n 2",
        "run grave jaina --set a.life=80 --round-robin random,greedy -n 9",
        "sweep grave jaina --vary a.life=9,99 --vary b.life=9,99 -n 9",
    ] {
        let page = page_of(&desk, command);
        let figures = figures(&page);
        assert!(figures.len() > 3 && !page.contains("min-width") && !page.contains("overflow-x"));
        for [wide, narrow] in &figures {
            let (width, title) = (
                number(narrow.root_element(), "width"),
                wide.root_element().attribute("aria-label"),
            );
            assert!(width <= 390.0 - 2.0 * 16.0, "{title:?}");
            for (tag, x) in [("rect", "x"), ("circle", "cx"), ("text", "x")] {
                let fits =
                    |node| x_of(node, x) >= 0.0 && x_of(node, x) + number(node, "width") <= width;
                assert!(all(narrow, tag).all(fits), "{tag} of {title:?}");
            }
            for tag in ["rect", "circle", "polyline"] {
                assert_eq!(all(wide, tag).count(), all(narrow, tag).count(), "{tag} of {title:?}");
            }
        }
    }
}

#[test]
fn on_a_phone_bars_are_as_long_as_their_values() {
    let desk = Desk::new();
    let page = page_of(&desk, "run grave jaina -n 50");
    let mut uses: Vec<_> =
        desk.csv("it/abilities.csv").iter().map(|it| it.number("uses")).collect();
    uses.retain(|&uses| uses > 0.0);
    let most = uses.iter().copied().fold(0.0, f64::max);
    // The first rectangle is the background, and each bar leaves a gap of 1.
    let is_it = |figure: &[roxmltree::Document; 2]| {
        figure[1].root_element().attribute("aria-label").is_some_and(|it| it.contains("ability"))
    };
    let [_, narrow] = figures(&page).into_iter().find(is_it).unwrap();
    let bars: Vec<_> = all(&narrow, "rect").skip(1).map(|it| number(it, "width") + 1.0).collect();
    let longest = bars.iter().copied().fold(0.0, f64::max);
    assert!(bars.len() == uses.len() && longest > 100.0, "{bars:?}");
    for (bar, uses) in bars.iter().zip(uses) {
        assert!((bar - longest * uses / most).abs() < 1.5, "{bars:?}");
    }
}

#[test]
fn the_labels_of_a_narrow_range_of_tiers_stand_apart() {
    let desk = Desk::new();
    for twin in 1..=3 {
        let file =
            format!("extends = 'grave'\nid = 't{twin}'\nname = 'Grave the Wind Warrior {twin}'");
        desk.write(&format!("{twin}.toml"), &file);
    }
    let page = page_of(&desk, "matrix --characters 1.toml,2.toml,3.toml --strategy random -n 5k");
    let stand_apart = |chart: &Document| {
        let labels = all(chart, "text").filter(|it| it.attribute("text-anchor") == Some("middle"));
        let labels: Vec<_> = labels.map(|it| (number(it, "x"), it.text().unwrap())).collect();
        // In DejaVu Sans a digit is 1303 units wide, a point 651 and a percent sign 1946, of 2048 to the em.
        let width = |text: &str| 12.0 * (1303 * (text.len() - 2) + 651 + 1946) as f64 / 2048.0;
        assert!(labels.len() > 2 && labels.iter().any(|it| it.1 == "50.0%"), "{labels:?}");
        assert!(labels.windows(2).all(|it| it[1].0 - it[0].0 > width(it[0].1)), "{labels:?}");
    };
    stand_apart(&Document::parse(&desk.read("it/charts/tiers.svg")).unwrap());
    figures(&page)[1].iter().for_each(stand_apart);
}
