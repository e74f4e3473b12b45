//! Values to bytes.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

use super::{END, Stored};

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The values that others refer to, and the index of each by its address.
    shared: Vec<Vec<u8>>,
    indices: HashMap<(TypeId, usize), usize>,
}

impl Writer {
    /// Appends the shared values, and then `root`, to a payload.
    pub fn write_all(root: &impl Stored, payload: &mut crate::bytes::Writer) {
        let (mut writer, mut table) = (Self::default(), Self::default());
        root.write(&mut writer);
        table.count(writer.shared.len());
        writer.shared.into_iter().for_each(|value| table.counted_bytes(&value));
        payload.bytes(&table.bytes);
        payload.bytes(&writer.bytes);
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn counted_bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes(bytes);
    }

    /// Seven bits to a byte, lowest first.
    pub fn count(&mut self, mut count: usize) {
        while count >= 0x80 {
            self.bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.bytes.push(count as u8);
    }

    pub fn list<'a, T: Stored + 'a>(&mut self, items: impl ExactSizeIterator<Item = &'a T>) {
        self.count(items.len());
        items.for_each(|item| item.write(self));
    }

    #[inline(never)]
    pub fn field(&mut self, number: u8, value: &impl Stored) {
        self.bytes(&[number, 0]);
        let start = self.bytes.len();
        value.write(self);
        self.put_length_before(start);
    }

    /// One byte has been set aside for it, which most fields need no more than.
    fn put_length_before(&mut self, start: usize) {
        let length = self.bytes.len() - start;
        if length < 0x80 {
            self.bytes[start - 1] = length as u8;
        } else {
            let mut count = Self::default();
            count.count(length);
            self.bytes.splice(start - 1..start, count.bytes);
        }
    }

    pub fn end_record(&mut self) {
        self.bytes.push(END);
    }

    /// Refers to the value that `owner` stands for, and writes it only the first time. The owner
    /// must last as long as the writer.
    pub fn shared<T: ?Sized + 'static>(&mut self, owner: &Arc<T>, write: impl FnOnce(&mut Self)) {
        let key = (TypeId::of::<T>(), Arc::as_ptr(owner).addr());
        let index = self.indices.get(&key).copied().unwrap_or_else(|| {
            let outer = std::mem::take(&mut self.bytes);
            write(self);
            self.shared.push(std::mem::replace(&mut self.bytes, outer));
            self.indices.insert(key, self.shared.len() - 1);
            self.shared.len() - 1
        });
        self.count(index);
    }
}
