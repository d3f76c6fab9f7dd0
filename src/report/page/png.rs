//! A chart as PNG. The font comes with the program, so the picture is the same on any machine.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use super::files::SIGNATURE;

/// Pixels for each unit of the SVG, which keeps text sharp on a phone.
const SCALE: f32 = 2.0;
/// A larger chart is drawn smaller.
const MAX_PIXELS: f32 = 40e6;

static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_data(font.into());
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    FontdbResolver::new(|| fonts)
});

pub(super) fn png_of(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MAX_PIXELS / (width * height)).sqrt());
    let [width, height] = [width, height].map(|length| (length * scale) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or("the chart is empty")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".into(), SIGNATURE.into())?;
    encoder.write_header()?.write_image_data(pixmap.data())?;
    Ok(bytes)
}
