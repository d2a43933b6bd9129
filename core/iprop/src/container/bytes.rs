//! Little-endian fields.

use super::Malformed;
use crate::{Color, Float, Vec2};

pub type Parsed<T> = Result<T, Malformed>;

pub trait Field: Sized {
    fn read(reader: &mut Reader) -> Parsed<Self>;
    fn write(self, writer: &mut Writer);
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Field for $ty {
            fn read(reader: &mut Reader) -> Parsed<$ty> {
                reader.array().map(<$ty>::from_le_bytes)
            }

            fn write(self, writer: &mut Writer) {
                writer.bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i32, f32);

impl Field for Float {
    fn read(reader: &mut Reader) -> Parsed<Float> {
        reader.get().map(Float)
    }

    fn write(self, writer: &mut Writer) {
        writer.put(self.0);
    }
}

impl Field for Color {
    fn read(reader: &mut Reader) -> Parsed<Color> {
        reader.array().map(Color)
    }

    fn write(self, writer: &mut Writer) {
        writer.bytes.extend(self.0);
    }
}

impl Field for Vec2 {
    fn read(reader: &mut Reader) -> Parsed<Vec2> {
        Ok(Vec2::new(reader.get()?, reader.get()?))
    }

    fn write(self, writer: &mut Writer) {
        writer.put(self.x).put(self.y);
    }
}

#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    place: &'static str,
    offset: usize,
}

impl<'a> Reader<'a> {
    /// `place` and `offset` say where the bytes lie in their file.
    pub fn new(bytes: &'a [u8], place: &'static str, offset: usize) -> Reader<'a> {
        Reader { rest: bytes, place, offset }
    }

    pub fn error(&self, message: &'static str) -> Malformed {
        Malformed { message, place: self.place, offset: self.offset, other_version: false }
    }

    pub fn other_version(&self, message: &'static str) -> Malformed {
        Malformed { other_version: true, ..self.error(message) }
    }

    pub fn require(&self, holds: bool, message: &'static str) -> Parsed<()> {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The next `length` bytes, to read apart.
    pub fn part(&mut self, length: usize) -> Parsed<Reader<'a>> {
        let (head, rest) = self.rest.split_at_checked(length).ok_or(self.error("the data is cut short"))?;
        let part = Reader { rest: head, ..*self };
        (self.rest, self.offset) = (rest, self.offset + length);
        Ok(part)
    }

    pub fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let part = self.part(N)?;
        Ok(std::array::from_fn(|index| part.rest[index]))
    }

    pub fn get<T: Field>(&mut self) -> Parsed<T> {
        T::read(self)
    }

    pub fn string(&mut self) -> Parsed<&'a str> {
        let length = self.get::<u32>()?;
        let text = self.part(length as usize)?;
        str::from_utf8(text.rest).map_err(|_| text.error("a name is not UTF-8"))
    }

    pub fn reserved(&mut self, length: usize) -> Parsed<()> {
        let part = self.part(length)?;
        part.require(part.rest.iter().all(|&byte| byte == 0), "a reserved field is not zero")
    }

    /// A byte that picks one of `choices`, or else gives `message`.
    pub fn one_of<T: Copy>(&mut self, choices: &[T], message: &'static str) -> Parsed<T> {
        let error = self.error(message);
        choices.get(usize::from(self.get::<u8>()?)).copied().ok_or(error)
    }

    /// A count of type `Count`, then that many entries. Memory grows only with the entries really there.
    pub fn table<Count: Field + Into<u32>, T>(
        &mut self,
        limit: usize,
        mut entry: impl FnMut(&mut Reader<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let count = self.get::<Count>()?.into();
        self.require(count as usize <= limit, "a table has more entries than its limit")?;
        (0..count).map(|_| entry(self)).collect()
    }

    /// Reads with `contents`, which must leave nothing.
    pub fn all<T>(mut self, contents: impl FnOnce(&mut Reader<'a>) -> Parsed<T>) -> Parsed<T> {
        let value = contents(&mut self)?;
        self.require(self.is_done(), "a section has bytes left over")?;
        Ok(value)
    }
}

/// It takes the counts and indices of a valid module, which fit their fields.
#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn put(&mut self, field: impl Field) -> &mut Writer {
        field.write(self);
        self
    }

    pub fn short(&mut self, number: usize) -> &mut Writer {
        self.put(number as u16)
    }

    pub fn long(&mut self, number: usize) -> &mut Writer {
        self.put(number as u32)
    }

    pub fn reserved(&mut self, length: usize) -> &mut Writer {
        self.bytes.resize(self.bytes.len() + length, 0);
        self
    }

    pub fn string(&mut self, text: &str) {
        self.long(text.len()).bytes.extend(text.as_bytes());
    }

    /// A 32-bit count, then the entries.
    pub fn table<T>(&mut self, entries: impl ExactSizeIterator<Item = T>, mut entry: impl FnMut(&mut Writer, T)) {
        self.long(entries.len());
        entries.for_each(|item| entry(self, item));
    }
}
