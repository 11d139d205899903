//! Inter in three cuts, with the system's fonts behind it for Chinese.

use std::sync::{Arc, LazyLock};

use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use egui::epaint::text::VariationCoords;
use egui::{Context, FallbackRequest, FontData, FontDefinitions, FontFamily, FontInsert, FontTweak};
use egui_system_font_provider::SystemFontProvider;
use fontique::{
    Attributes, Collection, CollectionOptions, FallbackKey, FontWeight, Language, QueryFont, Script, SourceCache,
};

use crate::ui::widgets::theme::{BODY, bold, italic};

const REGULAR: f32 = 400.0;
const BOLD: f32 = 640.0;

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    for (family, file, weight) in [
        (FontFamily::Proportional, INTER_VARIABLE, REGULAR),
        (bold(BODY).family, INTER_VARIABLE, BOLD),
        (italic(BODY).family, INTER_VARIABLE_ITALIC, REGULAR),
    ] {
        let name = format!("Inter {family}");
        fonts.font_data.insert(name.clone(), Arc::new(at_weight(FontData::from_static(file), weight)));
        fonts.families.insert(family, [name].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.add_font_provider(Arc::new(bold_chinese));
    // Whatever the system's language, the only Han text of ours is Simplified Chinese.
    ctx.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some("zh-CN"))));
}

fn at_weight(font: FontData, weight: f32) -> FontData {
    font.tweak(FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() })
}

/// egui's provider finds only regular weights.
fn bold_chinese(request: &FallbackRequest) -> Option<FontInsert> {
    static FONT: LazyLock<Option<QueryFont>> = LazyLock::new(|| {
        let (mut collection, mut sources) = (Collection::new(CollectionOptions::default()), SourceCache::default());
        let mut query = collection.query(&mut sources);
        query.set_attributes(Attributes { weight: FontWeight::BOLD, ..Attributes::default() });
        // fontique takes zh-CN for its default, which is often a Japanese font. zh-SG is Simplified too.
        query.set_fallbacks(FallbackKey::new(Script::from_bytes(*b"Hani"), Language::parse("zh-SG").ok().as_ref()));
        let mut found = None;
        query.matches_with(|font| {
            found = Some(font.clone());
            fontique::QueryStatus::Stop
        });
        found
    });
    let letter = request.cluster.chars().next().filter(|_| *request.family == bold(BODY).family)?;
    let font = FONT.as_ref()?;
    font.charmap()?.map(letter).filter(|&glyph| glyph != 0)?;
    let data = FontData::from_blob(font.blob.clone().into_raw_parts().0, font.index);
    Some(FontInsert::new("bold Chinese", at_weight(data, BOLD), Vec::new()))
}
