//! The cause of a network error, in words that say what to check.

use std::{error::Error, io::ErrorKind};

/// The libraries give a failed lookup no type of its own, only these words.
const DNS_FAILURES: [&str; 4] = [
    "dns error",
    "failed to lookup address",
    "DNS lookup failed",
    "could not resolve domain",
];

/// Never quotes the outermost error, whose text holds the URL and so perhaps a token.
pub fn cause(error: &(dyn Error + 'static)) -> String {
    let mut innermost = None;
    for source in std::iter::successors(error.source(), |source| (*source).source()) {
        let text = source.to_string();
        let kind = source
            .downcast_ref::<std::io::Error>()
            .map(std::io::Error::kind);
        if kind == Some(ErrorKind::ConnectionRefused) {
            return "the connection was refused; check the address, and any firewall or proxy"
                .into();
        }
        if DNS_FAILURES.iter().any(|words| text.contains(words)) {
            return "its name was not found (DNS); check this machine's network and resolver"
                .into();
        }
        if text.contains("certificate") {
            return format!("{text}; check this machine's clock, and any proxy that inspects TLS");
        }
        innermost = Some(text);
    }
    innermost.unwrap_or_else(|| "the connection failed".into())
}
