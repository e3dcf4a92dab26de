//! Text in a terminal's columns, where a Chinese character takes two.

use textwrap::WordSeparator;
use unicode_width::UnicodeWidthStr;

/// The text with spaces after it, up to this many columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Breaks a paragraph into lines at spaces and between Chinese characters, but not inside `code`.
///
/// The first line follows a label of `indent` columns, and the others are indented as far.
pub(crate) fn wrapped(paragraph: &str, indent: usize, width: usize) -> String {
    let (mut lines, mut piece, mut column) = (String::new(), String::new(), indent);
    let mut words = WordSeparator::UnicodeBreakProperties.find_words(paragraph).peekable();
    while let Some(word) = words.next() {
        piece.extend([word.word, word.whitespace]);
        let is_in_code = piece.matches('`').count() % 2 == 1;
        // Unicode also allows a break within `1/6`, which would be hard to read.
        let is_in_word = word.whitespace.is_empty() && word.word.ends_with(['/', '!', '?']);
        if (is_in_code || is_in_word) && words.peek().is_some() {
            continue;
        }
        if column > indent && column + piece.trim_end().width() > width {
            lines.truncate(lines.trim_end().len());
            lines.extend(["\n", &" ".repeat(indent)]);
            column = indent;
        }
        column += piece.width();
        lines += &std::mem::take(&mut piece);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_chinese_characters_but_not_before_punctuation() {
        assert_eq!(wrapped("坦克向前开炮，然后停止。", 2, 14), "坦克向前开\n  炮，然后停\n  止。");
    }

    #[test]
    fn code_stays_on_one_line() {
        assert_eq!(
            wrapped("try `rbc check --fix` or 1/6", 0, 12),
            "try\n`rbc check --fix`\nor 1/6"
        );
    }
}
