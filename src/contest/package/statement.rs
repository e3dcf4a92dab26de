//! A problem's statement in the markup of each judge.

use crate::contest::Problem;
use crate::language::{Block, Language, blocks};

/// The input and the output that the statement explains.
pub(super) fn sample(problem: Problem) -> impl Iterator<Item = String> {
    blocks(problem.title_and_text().1).into_iter().filter_map(|block| match block {
        Block::Example(lines) => Some(lines.replace("\r\n", "\n")),
        Block::Paragraph(_) | Block::Item(_) => None,
    })
}

pub(super) fn markdown(problem: Problem) -> String {
    let show = |block: &Block| match block {
        Block::Paragraph(text) => format!("{text}\n"),
        Block::Item(text) => format!("- {text}\n"),
        Block::Example(lines) => format!("```text\n{lines}```\n"),
    };
    joined(&blocks(problem.title_and_text().1), ["", ""], show)
}

/// Kattis adds the sample from the data, so it is left out here with its headings.
pub(super) fn latex(problem: Problem) -> String {
    let (title, text) = problem.title_and_text();
    let mut prose = Vec::new();
    for block in blocks(text) {
        match block {
            Block::Example(_) => _ = prose.pop(),
            Block::Paragraph(_) | Block::Item(_) => prose.push(block),
        }
    }
    let inline = |text: &str| with_code(&text.replace('−', "$-$"), [r"\texttt{", "}"]);
    let show = |block: &Block| match block {
        Block::Paragraph(text) => format!("{}\n", inline(text)),
        Block::Item(text) => format!("\\item {}\n", inline(text)),
        Block::Example(_) => String::new(),
    };
    let body = joined(&prose, ["\\begin{itemize}\n", "\\end{itemize}\n"], show);
    format!("\\problemname{{{title}}}\n\n{body}")
}

/// One page with both languages, since `DOMjudge` shows a single file.
pub(super) fn html(problem: Problem) -> String {
    let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
    let inline = |text: &str| with_code(&escaped(text), ["<code>", "</code>"]);
    let show = |block: &Block| match block {
        Block::Paragraph(text) => format!("<p>{}</p>\n", inline(text)),
        Block::Item(text) => format!("<li>{}</li>\n", inline(text)),
        Block::Example(lines) => format!("<pre>{}</pre>\n", escaped(lines)),
    };
    let [chinese, english] = [Language::Chinese, Language::English].map(|language| {
        language.scope(|| {
            let (title, text) = problem.title_and_text();
            let body = joined(&blocks(text), ["<ul>\n", "</ul>\n"], show);
            format!("<section lang=\"{}\">\n<h1>{title}</h1>\n{body}</section>\n", language.code())
        })
    });
    let title = Language::Chinese.scope(|| problem.title_and_text().0);
    let head = format!("<head><meta charset=\"utf-8\"><title>{title}</title></head>");
    format!(
        "<!DOCTYPE html>\n<html lang=\"zh\">\n{head}\n<body>\n{chinese}{english}</body>\n</html>\n"
    )
}

/// Separates the blocks by empty lines, and puts each list between its two marks.
fn joined(blocks: &[Block], [open, close]: [&str; 2], show: impl Fn(&Block) -> String) -> String {
    let groups = blocks.chunk_by(Block::are_in_one_list).map(|group| {
        let text: String = group.iter().map(&show).collect();
        if matches!(group[0], Block::Item(_)) { format!("{open}{text}{close}") } else { text }
    });
    groups.collect::<Vec<_>>().join("\n")
}

/// Replaces each pair of backticks by the two marks.
fn with_code(text: &str, [open, close]: [&str; 2]) -> String {
    let parts = text.split('`').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { [open, part, close] } else { ["", part, ""] })
        .collect()
}
