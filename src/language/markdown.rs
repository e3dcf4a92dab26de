//! The pages of the manual that rbc shows itself. Each paragraph is translated on its own.

use super::catalogue::translate;
use super::layout::wrapped;

const WIDTH: usize = 78;

pub(crate) enum Block<'a> {
    Paragraph(String),
    /// An item of a list.
    Item(String),
    /// The lines of an example, each with its line break. They are not translated.
    Example(&'a str),
}

impl Block<'_> {
    pub(crate) fn are_in_one_list(&self, next: &Self) -> bool {
        matches!((self, next), (Self::Item(_), Self::Item(_)))
    }
}

/// Reads paragraphs, lists and fenced examples, and gives them in the current language.
pub(crate) fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let translated =
        |text: &str| translate(&text.split_whitespace().collect::<Vec<_>>().join(" ")).to_owned();
    let mut blocks = Vec::new();
    for (index, part) in markdown.split("```").enumerate() {
        if index % 2 == 1 {
            blocks.extend(part.split_once('\n').map(|(_, lines)| Block::Example(lines)));
            continue;
        }
        for text in part.split("\n\n").map(str::trim).filter(|text| !text.is_empty()) {
            match text.strip_prefix("- ") {
                Some(list) => blocks.extend(list.split("\n- ").map(translated).map(Block::Item)),
                None => blocks.push(Block::Paragraph(translated(text))),
            }
        }
    }
    blocks
}

/// The page as a terminal shows it.
pub(crate) fn plain_text(markdown: &str) -> String {
    let blocks = blocks(markdown);
    let list_or_block = blocks.chunk_by(Block::are_in_one_list);
    let show = |block: &Block| match block {
        Block::Paragraph(text) => wrapped(text, 0, WIDTH) + "\n",
        Block::Item(text) => format!("- {}\n", wrapped(text, 2, WIDTH)),
        Block::Example(lines) => textwrap::indent(lines, "    "),
    };
    list_or_block.map(|group| group.iter().map(show).collect()).collect::<Vec<String>>().join("\n")
}
