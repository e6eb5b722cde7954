//! Work on several threads, with results that do not depend on their timing.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// More threads than this cost more to start than they save.
const MAX_THREADS: usize = 4;

/// The threads that help the calling one. With none, the caller does all the work.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let helpers = thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MAX_THREADS)
        - 1;
    if helpers == 0 {
        return None;
    }
    let pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok()?;
    // A thread that has waited is woken on an idle core, where a new one shares its parent's.
    pool.install(|| ());
    Some(pool)
});

pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    match items {
        [] | [_] => items.iter().map(work).collect(),
        _ => map_beside(items, work, || ()).0,
    }
}

/// The helpers start on the items, and the caller joins them when it has done its own job.
pub fn map_beside<'a, T: Sync, R: Send, J>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
    own_job: impl FnOnce() -> J,
) -> (Vec<R>, J) {
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::with_capacity(items.len()));
    let drain = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results: Vec<_> = indexes
            .map_while(|index| Some((index, work(items.get(index)?))))
            .collect();
        done.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(results);
    };
    let own_share = || {
        let outcome = own_job();
        drain();
        outcome
    };
    let outcome = match HELPERS.as_ref() {
        Some(pool) => pool.in_place_scope(|scope| {
            for _ in 0..pool.current_num_threads() {
                scope.spawn(|_| drain());
            }
            own_share()
        }),
        None => own_share(),
    };
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|(index, _)| *index);
    (
        done.into_iter().map(|(_, result)| result).collect(),
        outcome,
    )
}
