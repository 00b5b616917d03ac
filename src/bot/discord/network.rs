//! The cause of a network error, in words that say what to check.

use std::{error::Error, io::ErrorKind};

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
        if text.contains("dns error") || text.contains("failed to lookup address") {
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
