//! The macro that says how a type is stored.

/// Implements [`super::Stored`]. Every field and variant must be named, so one that is forgotten
/// is a compile error.
///
/// ```text
/// stored! {
///     struct Crowd: Clone { 1 agents, 2 tick, 4 clock = 0.0 }
///     derived { count }
///     scratch { bodies }
///     check Self::check_stored
/// }
/// stored! { enum Order { 0 None, 1 Chase(1 target), 2 Route { 1 points, 2 next } } }
/// stored! { struct AgentId(_) }
/// ```
///
/// - A number is a field's or a variant's name in the bytes. It never changes, and is never used
///   again once its field is gone. A field that is added takes the next number, and after `=` the
///   value that it has in older snapshots.
/// - `derived` and `scratch` fields are not written, and are read as their defaults.
/// - `check` is given the value that was read, to refuse it or to fill in what is derived. Or,
///   after `derived`, `built by` names a function that makes the value from the stored fields.
/// - `: Clone` also implements that. `clone_from` reuses storage, and neither copies `scratch`.
macro_rules! stored {
    (struct $type:ident(_)) => {
        impl $crate::stored::Stored for $type {
            fn write(&self, writer: &mut $crate::stored::Writer) {
                let Self(inner) = self;
                $crate::stored::Stored::write(inner, writer);
            }

            fn read(reader: &mut $crate::stored::Reader) -> $crate::Result<Self> {
                $crate::stored::Stored::read(reader).map(Self)
            }
        }
    };
    (
        struct $type:ty { $($number:literal $field:ident $(= $older:expr)?),* $(,)? }
        derived { $($derived:ident),* $(,)? }
        built by $build:expr
    ) => {
        impl $crate::stored::Stored for $type {
            fn write(&self, writer: &mut $crate::stored::Writer) {
                let Self { $($field,)* $($derived: _,)* } = self;
                $crate::stored::stored!(@write writer $($number $field)*);
            }

            fn read(reader: &mut $crate::stored::Reader) -> $crate::Result<Self> {
                $(let $field = $crate::stored::stored!(@read reader, $type, $number $(, $older)?);)*
                reader.end_record()?;
                $build($($field),*)
            }
        }
    };
    (
        struct $type:ty { $($number:literal $field:ident $(= $older:expr)?),* $(,)? }
        $(derived { $($derived:ident),* $(,)? })?
        $(scratch { $($scratch:ident),* $(,)? })?
        $(check $check:expr)?
    ) => {
        impl $crate::stored::Stored for $type {
            fn write(&self, writer: &mut $crate::stored::Writer) {
                let Self { $($field,)* $($($derived: _,)*)? $($($scratch: _,)*)? } = self;
                $crate::stored::stored!(@write writer $($number $field)*);
            }

            fn read(reader: &mut $crate::stored::Reader) -> $crate::Result<Self> {
                let value = Self {
                    $($field: $crate::stored::stored!(@read reader, $type, $number $(, $older)?),)*
                    $($($derived: Default::default(),)*)?
                    $($($scratch: Default::default(),)*)?
                };
                reader.end_record()?;
                $(
                    let check: fn(&mut Self) -> $crate::Result<()> = $check;
                    let mut value = value;
                    check(&mut value)?;
                )?
                Ok(value)
            }
        }
    };
    (
        struct $type:ty: $clone:ident { $($number:literal $field:ident $(= $older:expr)?),* $(,)? }
        $(derived { $($derived:ident),* $(,)? })?
        $(scratch { $($scratch:ident),* $(,)? })?
        $(check $check:expr)?
    ) => {
        $crate::stored::stored! {
            struct $type { $($number $field $(= $older)?),* }
            $(derived { $($derived),* })?
            $(scratch { $($scratch),* })?
            $(check $check)?
        }

        impl $clone for $type {
            fn clone(&self) -> Self {
                Self {
                    $($field: Clone::clone(&self.$field),)*
                    $($($derived: Clone::clone(&self.$derived),)*)?
                    $($($scratch: Default::default(),)*)?
                }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
                $($(self.$derived.clone_from(&source.$derived);)*)?
            }
        }
    };
    (
        enum $type:ty {
            $($kind:literal $variant:ident
                $(($($place:literal $item:ident),+))?
                $({ $($number:literal $field:ident $(= $older:expr)?),+ $(,)? })?
            ),+ $(,)?
        }
    ) => {
        impl $crate::stored::Stored for $type {
            fn write(&self, writer: &mut $crate::stored::Writer) {
                match self {
                    $(Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        writer.bytes(&[$kind]);
                        $crate::stored::stored!(
                            @write writer $($($place $item)+)? $($($number $field)+)?
                        );
                    })+
                }
            }

            fn read(reader: &mut $crate::stored::Reader) -> $crate::Result<Self> {
                let value = match reader.array()? {
                    $([$kind] => Self::$variant
                        $(($($crate::stored::stored!(@read reader, $type, $place)),+))?
                        $({ $($field:
                            $crate::stored::stored!(@read reader, $type, $number $(, $older)?)
                        ),+ })?,
                    )+
                    [kind] => return Err($crate::stored::unknown_variant(kind, stringify!($type))),
                };
                reader.end_record().map(|()| value)
            }
        }
    };
    (@write $writer:ident $($number:literal $field:ident)*) => {
        const _: () = assert!($crate::stored::are_rising(&[$($number),*]), "numbers must rise");
        $($writer.field($number, $field);)*
        $writer.end_record();
    };
    (@read $reader:ident, $type:ty, $number:literal) => {
        $reader.field($number, stringify!($type))?
    };
    (@read $reader:ident, $type:ty, $number:literal, $older:expr) => {
        $reader.newer_field($number)?.unwrap_or($older)
    };
}
pub(crate) use stored;
