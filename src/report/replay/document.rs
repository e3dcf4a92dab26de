//! Puts the markup, styles, script and data together as one file.
//!
//! A script's text enters only as JSON, and the page's policy lets nothing load or run but the
//! one style sheet and the one script made here.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::scene::Scene;
use crate::language::{Language, translations_for};
use crate::report::recording::Recording;

/// The text of a file in `web/replay`, which is built into the binary.
macro_rules! web_file {
    ($path:literal) => {
        include_str!(concat!("../../../web/replay/", $path))
    };
}

const HEADER: &str = web_file!("header.html");
const PLAYER: &str = web_file!("player.html");

const STYLES: [&str; 6] = [
    web_file!("style/theme.css"),
    web_file!("style/layout.css"),
    web_file!("style/player.css"),
    web_file!("style/field.css"),
    web_file!("style/panel.css"),
    web_file!("style/controls.css"),
];

/// Each module stands after those that it imports.
const MODULES: [&str; 27] = [
    web_file!("script/language.js"),
    web_file!("script/dom.js"),
    web_file!("script/sixths.js"),
    web_file!("script/search.js"),
    web_file!("script/colours.js"),
    web_file!("script/motion.js"),
    web_file!("script/hits.js"),
    web_file!("script/timescale.js"),
    web_file!("script/player.js"),
    web_file!("script/grid.js"),
    web_file!("script/names.js"),
    web_file!("script/labels.js"),
    web_file!("script/tanks.js"),
    web_file!("script/shots.js"),
    web_file!("script/summary.js"),
    web_file!("script/caption.js"),
    web_file!("script/filter.js"),
    web_file!("script/rows.js"),
    web_file!("script/log.js"),
    web_file!("script/marks.js"),
    web_file!("script/timeline.js"),
    web_file!("script/keys.js"),
    web_file!("script/controls.js"),
    web_file!("script/show.js"),
    web_file!("script/theme.js"),
    web_file!("script/address.js"),
    web_file!("script/header.js"),
];

const LEAGUE_MODULES: [&str; 3] =
    [web_file!("league/tables.js"), web_file!("league/pairs.js"), web_file!("league/main.js")];

/// The page's HTML, for one or more battles.
pub(crate) fn replay_page(battles: &[Recording]) -> String {
    scenes_page(&battles.iter().map(Scene::of).collect::<Vec<_>>())
}

pub(crate) fn duel_page(duel: Scene) -> String {
    scenes_page(&[duel])
}

fn scenes_page(scenes: &[Scene]) -> String {
    html(&[&player()], &[], &[web_file!("script/main.js")], ("scenes", &inert_json(&scenes)))
}

/// `league` has the shape that `web/replay/league/data.js` declares.
pub(crate) fn league_page(league: &impl Serialize, has_replays: bool) -> String {
    let player = if has_replays { player() } else { String::new() };
    let markup = [web_file!("league/tables.html"), &player];
    let styles = [web_file!("league/tables.css")];
    html(&markup, &styles, &LEAGUE_MODULES, ("league", &inert_json(league)))
}

fn player() -> String {
    format!("<main id=\"replay\">\n{PLAYER}</main>\n")
}

/// Takes what a page has besides the common parts, and its data with their element's id.
fn html(markup: &[&str], styles: &[&str], modules: &[&str], (id, data): (&str, &str)) -> String {
    let (style, script) = (joined(&STYLES) + &joined(styles), joined(&MODULES) + &joined(modules));
    let (style_hash, script_hash) = (hash(&style), hash(&script));
    let (version, markup) = (env!("CARGO_PKG_VERSION"), markup.concat());
    let (language, translations) =
        (Language::current().code(), inert_json(&translations_for("web/replay/")));
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '{style_hash}'; script-src '{script_hash}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="rbc {version}">
<title>rbc</title>
<style>{style}</style>
</head>
<body>
{HEADER}{markup}<script type="application/json" id="translations">{translations}</script>
<script type="application/json" id="{id}">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    )
}

/// The files as one. Joined modules share a scope, so their imports, a line each, are dropped.
/// Lines end in LF whatever the checkout has, because that is what a browser hashes.
fn joined(files: &[&str]) -> String {
    let lines = files.iter().flat_map(|file| file.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

/// The name by which a Content-Security-Policy allows an inline element.
fn hash(content: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(content)))
}

/// JSON with no `<`, so that no `</script>` or `<!--` in it can reach the HTML parser.
fn inert_json(data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("the data hold only what JSON can");
    json.replace('<', r"\u003c")
}
