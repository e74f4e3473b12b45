//! A value that changes in place unless a reader holds it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::error::Result;
use crate::stored::{Reader, Stored, Writer};

/// Changing it while it is [shared](Self::share) copies it first, into the storage of the copy
/// before last. So a value that is shared after every change allocates only twice.
#[derive(Default)]
pub(crate) struct CopyOnWrite<T> {
    value: Arc<T>,
    spare: Option<Arc<T>>,
}

impl<T> CopyOnWrite<T> {
    pub fn new(value: T) -> Self {
        Self { value: Arc::new(value), spare: None }
    }

    /// The value as it is now, which later changes leave alone.
    pub fn share(&self) -> Arc<T> {
        self.value.clone()
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<T> {
    fn deref_mut(&mut self) -> &mut T {
        if Arc::strong_count(&self.value) > 1 {
            let mut copy = self.spare.take().unwrap_or_else(|| self.value.clone());
            match Arc::get_mut(&mut copy) {
                Some(storage) => storage.clone_from(&self.value),
                None => copy = Arc::new(T::clone(&self.value)),
            }
            self.spare = Some(std::mem::replace(&mut self.value, copy));
        }
        Arc::make_mut(&mut self.value)
    }
}

/// A clone shares nothing, so that neither has to allocate when it next changes.
impl<T: Clone> Clone for CopyOnWrite<T> {
    fn clone(&self) -> Self {
        Self::new(T::clone(self))
    }

    fn clone_from(&mut self, source: &Self) {
        T::clone_from(self, source);
    }
}

impl<T: Stored> Stored for CopyOnWrite<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        T::read(reader).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_keep_their_value_and_storage_is_used_again() {
        let mut value = CopyOnWrite::new(vec![0]);
        let mut places = Vec::new();
        for round in 1..6 {
            let reader = value.share();
            value[0] = round;
            assert_eq!((reader[0], value[0]), (round - 1, round));
            places.push(value.as_ptr());
        }
        value[0] = 9;
        assert!(places[..3] == places[2..] && value.as_ptr() == places[4]);
    }
}
