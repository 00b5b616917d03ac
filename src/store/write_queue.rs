//! The one thread that writes. It runs whatever is waiting in one transaction, commits, and only then
//! answers.

use std::{
    any::Any,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use futures_util::{FutureExt, future::BoxFuture};
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{Error, WorkError, Writer, access::list, file};
use crate::table::{InteractionId, Time};

/// How many actions may wait. More are refused at once.
pub const QUEUE: usize = 1024;
const BATCH: usize = 64;
/// Between tries at emptying the write-ahead log, while a reader holds it.
const SHRED_AGAIN: Duration = Duration::from_secs(1);

/// The work's own `Result`, with its type erased.
struct Finished {
    result: Box<dyn Any + Send>,
    succeeded: bool,
}

type Answer = Result<Finished, Error>;
type Work = Box<dyn for<'a> FnOnce(&'a mut Writer<'_>) -> BoxFuture<'a, Answer> + Send>;

struct Job {
    once: Option<(InteractionId, Time)>,
    work: Work,
}

#[derive(Debug, Default)]
pub struct WriterStats {
    pub actions: AtomicU64,
    pub batches: AtomicU64,
    pub failed_batches: AtomicU64,
}

pub struct WriteQueue {
    queue: mpsc::Sender<(Job, oneshot::Sender<Answer>)>,
    closing: CancellationToken,
    task: TaskTracker,
    pub stats: Arc<WriterStats>,
}

impl WriteQueue {
    /// It gets a thread of its own, as among the other tasks it would wait its turn after every query.
    pub fn start(connection: SqliteConnection) -> std::io::Result<Self> {
        let (queue, waiting) = mpsc::channel(QUEUE);
        let writes = Self {
            queue,
            closing: CancellationToken::new(),
            task: TaskTracker::new(),
            stats: Arc::default(),
        };
        let work = run(
            connection,
            waiting,
            writes.closing.clone(),
            writes.stats.clone(),
        );
        let work = writes.task.track_future(work);
        writes.task.close();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()?;
        let thread = std::thread::Builder::new().name("writer".into());
        thread.spawn(move || runtime.block_on(work))?;
        Ok(writes)
    }

    pub async fn submit<T: Send + 'static, E: WorkError>(
        &self,
        once: Option<(InteractionId, Time)>,
        work: impl for<'a> FnOnce(&'a mut Writer<'_>) -> BoxFuture<'a, Result<T, E>> + Send + 'static,
    ) -> Result<T, E> {
        let work: Work = Box::new(|db| work(db).map(erase_type).boxed());
        let (done, answer) = oneshot::channel();
        self.queue
            .try_send((Job { once, work }, done))
            .map_err(|_| Error::Busy)?;
        let finished = answer
            .await
            .map_err(|_| Error::Bug("the writer stopped".into()))??;
        *finished
            .result
            .downcast()
            .map_err(|_| Error::Bug("the writer mixed up its answers".into()))?
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.task.wait().await;
    }
}

fn erase_type<T: Send + 'static, E: WorkError>(result: Result<T, E>) -> Answer {
    if let Some(error) = result.as_ref().err().and_then(E::store_error) {
        return Err(error.clone());
    }
    Ok(Finished {
        succeeded: result.is_ok(),
        result: Box::new(result),
    })
}

async fn run(
    mut connection: SqliteConnection,
    mut waiting: mpsc::Receiver<(Job, oneshot::Sender<Answer>)>,
    closing: CancellationToken,
    stats: Arc<WriterStats>,
) {
    let mut batch = Vec::new();
    // The last run may have stopped between an erasure and the emptying of the log.
    let mut must_shred = !shred(&mut connection).await;
    let mut retries = tokio::time::interval(SHRED_AGAIN);
    retries.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            () = closing.cancelled(), if !waiting.is_closed() => waiting.close(),
            _ = retries.tick(), if must_shred => must_shred = !shred(&mut connection).await,
            count = waiting.recv_many(&mut batch, BATCH) => match count {
                0 => break,
                _ => must_shred |= serve(&mut connection, batch.drain(..).unzip(), &stats).await,
            },
        }
    }
    if let Err(error) = connection.close().await {
        tracing::warn!(%error, "the database did not close cleanly");
    }
}

/// Says whether the log, which may hold erased data, is now empty.
async fn shred(connection: &mut SqliteConnection) -> bool {
    file::empty_log(connection).await.unwrap_or_else(|error| {
        tracing::warn!(%error, "could not empty the write-ahead log");
        false
    })
}

/// Says whether erased data is left in the log.
async fn serve(
    connection: &mut SqliteConnection,
    (jobs, receivers): (Vec<Job>, Vec<oneshot::Sender<Answer>>),
    stats: &WriterStats,
) -> bool {
    stats.batches.fetch_add(1, Ordering::Relaxed);
    stats
        .actions
        .fetch_add(jobs.len() as u64, Ordering::Relaxed);
    let mut must_shred = false;
    let answers = match commit(connection, jobs).await {
        Ok((answers, erased)) => {
            must_shred = erased && !shred(connection).await;
            answers
        }
        Err(error) => {
            stats.failed_batches.fetch_add(1, Ordering::Relaxed);
            // This fails if SQLite has rolled back by itself, which is as good.
            let _ = sqlx::query("ROLLBACK").execute(connection).await;
            receivers.iter().map(|_| Err(error.clone())).collect()
        }
    };
    for (receiver, answer) in receivers.into_iter().zip(answers) {
        let _ = receiver.send(answer);
    }
    must_shred
}

/// Also says whether a user was erased. Any SQL error fails every job, as SQLite may already have
/// undone the earlier ones.
async fn commit(
    connection: &mut SqliteConnection,
    jobs: Vec<Job>,
) -> Result<(Vec<Answer>, bool), Error> {
    let stamps = list(jobs.iter().filter_map(|job| Some(job.once?.0)))?;
    let begin =
        "BEGIN IMMEDIATE; SELECT id FROM interactions WHERE id IN (SELECT value FROM json_each(?))";
    let mut seen: Vec<i64> = sqlx::query_scalar(begin)
        .bind(stamps)
        .fetch_all(&mut *connection)
        .await?;

    let mut db = Writer::new(connection);
    let mut answers = Vec::new();
    let mut acted = Vec::new();
    for Job { once, work } in jobs {
        if once.is_some_and(|(stamp, _)| seen.contains(&stamp.0)) {
            answers.push(Err(Error::Repeated));
            continue;
        }
        answers.push(attempt(&mut db, work).await?);
        if let Some((stamp, time)) = once
            && db.has_changes()
        {
            seen.push(stamp.0);
            acted.push((stamp, time));
        }
    }

    let end = "INSERT INTO interactions SELECT value ->> 0, value ->> 1 FROM json_each(?); COMMIT";
    db.queue(end).bind(list(acted)?).flush().await?;
    Ok((answers, db.shred))
}

/// The outer error is one that the batch cannot survive.
async fn attempt(db: &mut Writer<'_>, work: Work) -> Result<Answer, Error> {
    db.next_work().await?;
    let answer = AssertUnwindSafe(async { work(db).await })
        .catch_unwind()
        .await;
    let answer = answer.unwrap_or_else(|_| Err(Error::Bug("an action panicked".into())));
    match answer {
        Ok(Finished {
            succeeded: true, ..
        }) => Ok(answer),
        Err(error @ Error::Sql(_)) => Err(error),
        _ if db.has_written() => Err(Error::Bug("an action failed half-way".into())),
        _ => {
            db.drop_queued();
            Ok(answer)
        }
    }
}
