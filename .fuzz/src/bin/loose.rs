#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parsers::loose(text));
