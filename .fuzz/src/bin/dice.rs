#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parsers::dice(text, text.len() as u64));
