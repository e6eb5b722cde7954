//! Work on several threads. Without the feature `cli`, `map` runs on one thread, so that a build
//! script need not compile rayon.

#[cfg(feature = "cli")]
pub fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync + Send,
) -> Vec<R> {
    use rayon::prelude::*;
    items.par_iter().with_max_len(1).map(work).collect()
}

#[cfg(not(feature = "cli"))]
pub fn map<'a, T, R>(items: &'a [T], work: impl Fn(&'a T) -> R) -> Vec<R> {
    items.iter().map(work).collect()
}

/// The second job stays on this thread, where glibc hands out new memory far more quickly.
pub fn join<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().expect("the job does not panic"), second)
    })
}
