//! The storage that finished queries leave for the next.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use parking_lot::Mutex;

use super::Router;

/// Clones share their routers.
#[derive(Clone, Default)]
pub(super) struct RouterPool(
    // A router is large, so only its box is moved.
    #[allow(clippy::vec_box)] Arc<Mutex<Vec<Box<Router>>>>,
);

impl RouterPool {
    #[inline]
    pub fn with<T>(&self, use_router: impl FnOnce(&mut Router) -> T) -> T {
        let mut router = self.0.lock().pop().unwrap_or_default();
        let result = use_router(&mut router);
        self.0.lock().push(router);
        result
    }

    pub fn take(&self) -> PooledRouter {
        PooledRouter { router: Some(self.0.lock().pop().unwrap_or_default()), pool: self.clone() }
    }
}

/// It goes back to its pool when it is dropped, even in the middle of a search.
pub(crate) struct PooledRouter {
    router: Option<Box<Router>>,
    pool: RouterPool,
}

impl Deref for PooledRouter {
    type Target = Router;

    fn deref(&self) -> &Router {
        self.router.as_ref().expect("only a drop takes it")
    }
}

impl DerefMut for PooledRouter {
    fn deref_mut(&mut self) -> &mut Router {
        self.router.as_mut().expect("only a drop takes it")
    }
}

impl Drop for PooledRouter {
    fn drop(&mut self) {
        self.pool.0.lock().extend(self.router.take().filter(|_| !std::thread::panicking()));
    }
}
