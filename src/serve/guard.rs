//! Keeps other sites, open in the user's browser, away from the server.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// `blob:` is for the user's own picture. Nothing can be loaded from, or sent to, anywhere else.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", CONTENT_SECURITY_POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The names by which the server may be addressed.
pub(super) struct Hosts {
    /// Whether the server listens beyond loopback.
    pub is_public: bool,
    pub allowed: Vec<String>,
}

impl Hosts {
    /// Another site can point a name of its own at this machine, so names must be listed. It cannot
    /// do that with a bare address. The port is free, since a tunnel may change it.
    fn admit(&self, host: &str) -> bool {
        let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        let Some(name) = authority.as_ref().map(Authority::host) else { return false };
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || self.is_public)
            || name.eq_ignore_ascii_case("localhost")
            || self.allowed.iter().any(|allowed| name.eq_ignore_ascii_case(allowed))
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let forbidden = |why| Err(Refusal::new(StatusCode::FORBIDDEN, why));
        let Some(host) = text(header::HOST).filter(|host| self.admit(host)) else {
            return forbidden("the Host header does not name this server; see --allow-host");
        };
        let is_own = |origin: &str| {
            let rest = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            rest.is_some_and(|rest| rest.eq_ignore_ascii_case(host))
        };
        if !text(header::ORIGIN).is_none_or(is_own) {
            return forbidden("the Origin header names another site; only the page may call");
        }
        Ok(())
    }
}

/// Checks each request's Host and Origin, and gives each response its protective headers.
pub(super) async fn protect(hosts: State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::Hosts;

    #[test]
    fn a_public_server_admits_any_address_but_only_listed_names() {
        let hosts = |is_public| Hosts { is_public, allowed: vec!["Lab.test".to_owned()] };
        for host in ["localhost:80", "LOCALHOST", "127.0.0.1:9", "[::1]:9", "lab.test:9"] {
            assert!(hosts(false).admit(host) && hosts(true).admit(host), "{host}");
        }
        for host in ["192.0.2.7:9", "[2001:db8::1]"] {
            assert!(!hosts(false).admit(host) && hosts(true).admit(host), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "127.0.0.1.test", "a@localhost"] {
            assert!(!hosts(false).admit(host) && !hosts(true).admit(host), "{host}");
        }
    }
}
