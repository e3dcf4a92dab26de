//! Converts between byte offsets and columns without reading a long text from its start each time.

/// The index has an entry for each block of this many bytes.
const BLOCK: usize = 256;

/// What a column counts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ColumnUnit {
    Character,
    Utf16,
}

/// An index of one text, which must be passed to each method. Columns count from 0.
#[derive(Debug)]
pub(crate) struct ColumnIndex {
    unit: ColumnUnit,
    /// The column at the end of each full block. A short text has none.
    block_ends: Vec<usize>,
}

impl ColumnUnit {
    /// The first byte of a character counts for the whole character.
    fn count(self, utf8: &[u8]) -> usize {
        let width = |&byte: &u8| match (byte, self) {
            (0x80..0xC0, _) => 0,
            (0xF0.., Self::Utf16) => 2,
            _ => 1,
        };
        utf8.iter().map(width).sum()
    }
}

impl ColumnIndex {
    pub(crate) fn new(text: &str, unit: ColumnUnit) -> Self {
        let block_ends = text.as_bytes().chunks_exact(BLOCK).scan(0, |column, block| {
            *column += unit.count(block);
            Some(*column)
        });
        Self { unit, block_ends: block_ends.collect() }
    }

    pub(crate) fn column(&self, text: &str, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.column_of_block(block) + self.unit.count(&text.as_bytes()[block * BLOCK..offset])
    }

    /// The offset of the character in this column, or else the length of the text.
    pub(crate) fn offset(&self, text: &str, column: usize) -> usize {
        let block = self.block_ends.partition_point(|&end| end <= column);
        let mut end = self.column_of_block(block);
        let found = (block * BLOCK..text.len()).find(|&offset| {
            end += self.unit.count(&text.as_bytes()[offset..=offset]);
            end > column
        });
        found.unwrap_or(text.len())
    }

    fn column_of_block(&self, block: usize) -> usize {
        block.checked_sub(1).map_or(0, |previous| self.block_ends[previous])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_agrees_with_counting_from_the_start() {
        // Characters of each length fall on the boundaries of the blocks.
        let text = "aé车🚀b".repeat(BLOCK);
        let (characters, utf16) = (
            ColumnIndex::new(&text, ColumnUnit::Character),
            ColumnIndex::new(&text, ColumnUnit::Utf16),
        );
        let mut units = 0;
        for (column, (offset, character)) in text.char_indices().enumerate() {
            assert_eq!(characters.column(&text, offset), column);
            assert_eq!(characters.offset(&text, column), offset);
            assert_eq!(utf16.column(&text, offset), units);
            for _ in 0..character.len_utf16() {
                assert_eq!(utf16.offset(&text, units), offset);
                units += 1;
            }
        }
        assert_eq!(utf16.column(&text, text.len()), units);
        assert_eq!(utf16.offset(&text, usize::MAX), text.len());
    }
}
