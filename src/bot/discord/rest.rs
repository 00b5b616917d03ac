//! Discord's REST routes, reached in one way with or without `DISCORD_API_URL`.
//!
//! serenity's rate limiter stays off: it waits without bound, makes one table wait for another,
//! and ignores a proxy. Callers set their own deadlines and retries.

use std::{num::NonZero, sync::Arc, time::Duration};

use backon::{ConstantBuilder, Retryable};
use governor::{DefaultDirectRateLimiter, Quota, clock::Clock};
use poise::serenity_prelude::{
    CreateAttachment, Http, HttpBuilder, LightMethod, Multipart, MultipartUpload, Request, Route,
    StatusCode,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::network;

/// Discord allows 50 a second on the routes that take no interaction's token.
const CHANNEL_CALLS: NonZero<u32> = NonZero::new(45).expect("it is not zero");
const BURST: NonZero<u32> = NonZero::new(5).expect("it is not zero");
const PATIENT_DEADLINE: Duration = Duration::from_secs(10);
const PATIENT_RETRIES: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Discord's error codes that we act on.
#[derive(Debug, Clone, Copy)]
pub enum Code {
    UnknownMessage = 10008,
    UnknownWebhook = 10015,
    AlreadyAnswered = 40060,
    Malformed = 50035,
}

/// Its text holds no URL, and so no token.
#[derive(Debug, Clone, thiserror::Error)]
pub enum RestError {
    #[error("Discord answered {status}: {message} (code {code})")]
    Rejected {
        status: StatusCode,
        code: u32,
        message: String,
        retry_after: Option<Duration>,
    },
    #[error("{0}")]
    NeverSent(String),
    /// It may or may not have been carried out.
    #[error("{0}")]
    Unanswered(String),
}

impl RestError {
    pub fn is(&self, wanted: Code) -> bool {
        matches!(self, Self::Rejected { code, .. } if *code == wanted as u32)
    }

    pub fn status(&self) -> Option<StatusCode> {
        match self {
            Self::Rejected { status, .. } => Some(*status),
            Self::NeverSent(_) | Self::Unanswered(_) => None,
        }
    }

    /// Whether the same request might do better later.
    pub fn is_passing(&self) -> bool {
        self.status().is_none_or(|status| {
            status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error()
        })
    }

    pub fn may_have_landed(&self) -> bool {
        match self {
            Self::Rejected { status, .. } => status.is_server_error(),
            Self::NeverSent(_) => false,
            Self::Unanswered(_) => true,
        }
    }

    /// How long Discord asked us to wait.
    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Rejected { retry_after, .. } => *retry_after,
            Self::NeverSent(_) | Self::Unanswered(_) => None,
        }
    }

    /// The `planned` pause before another try, or all that Discord asked for. Nothing, if that is too long to wait.
    pub fn pause(&self, planned: Option<Duration>) -> Option<Duration> {
        let pause = planned?.max(self.retry_after().unwrap_or_default());
        (pause <= LONGEST_WAIT).then_some(pause)
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            Self::Unanswered(
                "no answer came in time; check this machine's network, and any firewall".into(),
            )
        } else if error.is_connect() {
            Self::NeverSent(network::cause(&error))
        } else {
            Self::Unanswered(network::cause(&error))
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rejection {
    code: u32,
    message: String,
    retry_after: Option<f64>,
    /// Which fields were wrong, and how.
    errors: Option<serde_json::Value>,
}

pub struct Rest {
    /// For poise, which sends the suggestions of autocomplete by itself.
    pub http: Arc<Http>,
    pub web: reqwest::Client,
    channel_calls: DefaultDirectRateLimiter,
}

impl Rest {
    /// The only place where an `Http` is built.
    pub fn new(token: &str, api_url: Option<&str>) -> reqwest::Result<Self> {
        let web = reqwest::Client::builder()
            .timeout(PATIENT_DEADLINE)
            .build()?;
        let mut builder = HttpBuilder::new(token)
            .client(web.clone())
            .ratelimiter_disabled(true);
        if let Some(url) = api_url {
            builder = builder.proxy(url);
        }
        let quota = Quota::per_second(CHANNEL_CALLS).allow_burst(BURST);
        Ok(Self {
            http: Arc::new(builder.build()),
            web,
            channel_calls: DefaultDirectRateLimiter::direct(quota),
        })
    }

    /// One try. An answer with no body reads as JSON's `null`.
    pub async fn send<T: DeserializeOwned>(
        &self,
        request: Request<'_>,
        deadline: Duration,
    ) -> Result<T, RestError> {
        let built = request.build(&self.web, self.http.token(), self.http.proxy.as_deref());
        let built =
            built.map_err(|_| RestError::NeverSent("the request could not be built".into()))?;
        let response = built.timeout(deadline).send().await?;
        let status = response.status();
        let header = response
            .headers()
            .get("retry-after")
            .and_then(|value| value.to_str().ok()?.parse().ok());
        let body = response.bytes().await?;

        if !status.is_success() {
            let Rejection {
                code,
                mut message,
                retry_after,
                errors,
            } = serde_json::from_slice(&body).unwrap_or_default();
            if let Some(errors) = errors {
                message += &format!(" {errors}");
            }
            let retry_after = retry_after
                .or(header)
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            return Err(RestError::Rejected {
                status,
                code,
                message,
                retry_after,
            });
        }
        let read = serde_json::from_slice(if body.is_empty() { b"null" } else { &body });
        read.map_err(|_| RestError::Unanswered("the answer was not what Discord documents".into()))
    }

    /// For the bot's own business, where nobody waits: sits out rate limits and Discord's own faults.
    pub async fn send_patiently<T: DeserializeOwned>(
        &self,
        request: Request<'_>,
    ) -> Result<T, RestError> {
        let send = || self.send(request.clone(), PATIENT_DEADLINE);
        let pauses = ConstantBuilder::new().with_max_times(PATIENT_RETRIES);
        let is_passing = |error: &RestError| error.status().is_some() && error.is_passing();
        let as_asked = |error: &RestError, planned: Option<Duration>| {
            let pause = planned?.max(error.retry_after().unwrap_or_default());
            tracing::warn!(%error, ?pause, "Discord is asked again after a pause");
            Some(pause)
        };
        send.retry(pauses).when(is_passing).adjust(as_asked).await
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, RestError> {
        self.send_patiently(Request::new(route, LightMethod::Get))
            .await
    }

    /// Waits until a call to a channel's route is within Discord's global limit.
    pub async fn pace_channel_call(&self) {
        while let Err(not_yet) = self.channel_calls.check() {
            tokio::time::sleep(not_yet.wait_time_from(self.channel_calls.clock().now())).await;
        }
    }
}

pub fn json_request<'a>(
    method: LightMethod,
    route: Route<'a>,
    body: &impl Serialize,
    files: Vec<CreateAttachment>,
) -> Request<'a> {
    let request = Request::new(route, method);
    if files.is_empty() {
        return request.body(serde_json::to_vec(body).ok());
    }
    request.multipart(Some(Multipart {
        upload: MultipartUpload::Attachments(files),
        fields: Vec::new(),
        payload_json: serde_json::to_string(body).ok(),
    }))
}
