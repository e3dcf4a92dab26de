//! Puts the markup, styles, script and data together as one file.
//!
//! A script's text enters only as JSON, and the page's policy lets nothing load or run but the
//! one style sheet and the one script made here.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::scene::Scene;

const HEADER: &str = include_str!("header.html");
const PLAYER: &str = include_str!("player.html");

const STYLES: [&str; 6] = [
    include_str!("style/theme.css"),
    include_str!("style/layout.css"),
    include_str!("style/player.css"),
    include_str!("style/field.css"),
    include_str!("style/panel.css"),
    include_str!("style/controls.css"),
];

/// Each module stands after those that it imports.
const MODULES: [&str; 26] = [
    include_str!("script/dom.js"),
    include_str!("script/sixths.js"),
    include_str!("script/search.js"),
    include_str!("script/colours.js"),
    include_str!("script/motion.js"),
    include_str!("script/hits.js"),
    include_str!("script/timescale.js"),
    include_str!("script/player.js"),
    include_str!("script/grid.js"),
    include_str!("script/names.js"),
    include_str!("script/labels.js"),
    include_str!("script/tanks.js"),
    include_str!("script/shots.js"),
    include_str!("script/summary.js"),
    include_str!("script/caption.js"),
    include_str!("script/filter.js"),
    include_str!("script/rows.js"),
    include_str!("script/log.js"),
    include_str!("script/marks.js"),
    include_str!("script/timeline.js"),
    include_str!("script/keys.js"),
    include_str!("script/controls.js"),
    include_str!("script/show.js"),
    include_str!("script/theme.js"),
    include_str!("script/address.js"),
    include_str!("script/header.js"),
];

const LEAGUE_MODULES: [&str; 3] = [
    include_str!("league/tables.js"),
    include_str!("league/pairs.js"),
    include_str!("league/main.js"),
];

pub(super) fn of_scenes(scenes: &[Scene]) -> String {
    html(&[&player()], &[], &[include_str!("script/main.js")], ("scenes", &inert_json(&scenes)))
}

pub(super) fn of_league(league: &impl Serialize, has_replays: bool) -> String {
    let player = if has_replays { player() } else { String::new() };
    let markup = [include_str!("league/tables.html"), &player];
    let styles = [include_str!("league/tables.css")];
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
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '{style_hash}'; script-src '{script_hash}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="rbc {version}">
<title>rbc</title>
<style>{style}</style>
</head>
<body>
{HEADER}{markup}<script type="application/json" id="{id}">{data}</script>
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
