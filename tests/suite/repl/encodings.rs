//! Piped input is decoded as a file is, and a saved script can be read back.

use super::converse;
use crate::support::Folder;

/// `坦克 0 0 90`
const GBK: &[u8] = b"\xcc\xb9\xbf\xcb 0 0 90\n";

#[test]
fn piped_input_follows_the_flag_or_its_byte_order_mark() {
    let utf16 = "\u{feff}坦克 0 0 90\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (encoding, input) in [("gbk", GBK.to_vec()), ("utf-8", utf16)] {
        let shown = Folder::new().pipe(&["repl", "--encoding", encoding], input).output();
        assert!(shown.starts_with("rbc> 坦克 0 0 90\n") && shown.ends_with("\n坦克\n"), "{shown}");
    }
}

#[test]
fn a_saved_script_is_read_back_under_any_encoding() {
    let folder = Folder::new().with("tank.rbc", GBK);
    let input = ":load tank.rbc\n:save saved.rbc\n:reset\n:load saved.rbc";
    assert!(converse(&folder, &["--encoding=gbk"], input).ends_with("\n坦克\n"));
    for encoding in ["gbk", "utf-16le", "utf-8"] {
        assert_eq!(folder.rbc(&["run", "--encoding", encoding, "saved.rbc"]).output(), "坦克\n");
    }
}
