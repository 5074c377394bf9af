//! Enums whose values have names, on the command line and in every front end.

/// A choice that goes by a name.
pub(crate) trait Named: Copy + Send + Sync + 'static {
    /// Every choice.
    const ALL: &[Self];

    /// Its name.
    fn name(self) -> &'static str;
}

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {choices}, found {found:?}")]
pub struct UnknownName {
    choices: String,
    found: String,
}

pub(crate) fn parse<T: Named>(name: &str) -> Result<T, UnknownName> {
    T::ALL.iter().copied().find(|choice| choice.name() == name).ok_or_else(|| UnknownName {
        choices: Vec::from_iter(T::ALL.iter().map(|choice| choice.name())).join(", "),
        found: name.to_owned(),
    })
}

/// Defines an enum of `Variant = "name"` pairs, with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $type:ident {
        $($(#[$own:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $type {
            $($(#[$own])* $variant,)+
        }

        impl $type {
            /// Every choice.
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name on the command line.
            $vis fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::named::Named for $type {
            const ALL: &[Self] = Self::ALL;

            fn name(self) -> &'static str {
                self.name()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::named::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::named::parse(name)
            }
        }
    };
}

pub(crate) use named;
