//! Any bytes go through the reader, the parser, the interpreter and the renderer without a panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let output = rbc::run(script, &rbc::Options::new().max_steps(12).with_warnings());
    for diagnostic in output.diagnostics() {
        let rendered = diagnostic.render();
        assert!(rendered.contains('╭') && !rendered.contains(['\x1b', '\r', '\0']), "{rendered}");
    }
});
