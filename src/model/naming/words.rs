//! Words that an output language or a platform has taken.

/// Of C++, C#, Beef, D, Java and Lua, in which core's enumerants stand without a prefix.
const KEYWORDS: &str = "abstract alias align alignas alignof and and_eq as asm assert auto base bitand bitor body bool boolean box \
    break byte case cast catch cdouble cent cfloat char char16_t char32_t char8_t checked class co_await co_return co_yield compl \
    concept const const_cast consteval constexpr constinit continue creal dchar debug decimal decltype default defer delegate \
    delete deprecated do double dynamic_cast else elseif end enum event explicit export extends extern false final finally fixed \
    float for foreach foreach_reverse friend function goto idouble if ifloat immutable implements implicit import in init inline \
    inout instanceof int interface internal invariant ireal is lazy let local lock long macro mangleof max min mixin module mut \
    mutable namespace native new nil noexcept not not_eq nothrow null nullptr object operator or or_eq out override package params \
    pragma private protected public pure readonly real ref register reinterpret_cast repeat requires return sbyte scope sealed \
    shared short signed sizeof stackalloc static static_assert static_cast strictfp string stringof struct super switch \
    synchronized template then this thread_local throw throws transient true try typedef typeid typename typeof ubyte ucent uint \
    ulong unchecked union unittest unsafe unsigned until ushort using value value__ var version virtual void volatile wchar \
    wchar_t while with xor xor_eq";

const RUST_KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true \
    try type typeof unsafe unsized use virtual where while yield";

/// Object-like macros of `<X11/Xlib.h>` and `<windows.h>` that read like an enumerant.
const PLATFORM_MACROS: [&str; 41] = [
    "ABSOLUTE",
    "Above",
    "Always",
    "Below",
    "Bool",
    "CALLBACK",
    "CONST",
    "Complex",
    "Convex",
    "CurrentTime",
    "DELETE",
    "DIFFERENCE",
    "DOMAIN",
    "ERROR",
    "Expose",
    "FAR",
    "False",
    "IGNORE",
    "IN",
    "INFINITE",
    "InputOnly",
    "InputOutput",
    "MemoryBarrier",
    "NEAR",
    "None",
    "OPAQUE",
    "OPTIONAL",
    "OUT",
    "Opposite",
    "RELATIVE",
    "RGB",
    "Status",
    "Success",
    "TRANSPARENT",
    "True",
    "Unsorted",
    "VOID",
    "Yield",
    "far",
    "near",
    "small",
];

pub fn is_keyword(word: &str) -> bool {
    is_lowercase(word) && is_among(KEYWORDS, word)
}

pub fn is_rust_keyword(word: &str) -> bool {
    (word == "Self" || is_lowercase(word)) && is_among(RUST_KEYWORDS, word)
}

pub fn is_platform_macro(word: &str) -> bool {
    PLATFORM_MACROS.binary_search(&word).is_ok()
}

fn is_among(words: &str, word: &str) -> bool {
    // The first test is only there to be quick.
    words.contains(word) && words.split(' ').any(|other| other == word)
}

fn is_lowercase(word: &str) -> bool {
    !word.bytes().any(|byte| byte.is_ascii_uppercase())
}

#[test]
fn platform_macros_are_sorted_for_the_search() {
    assert!(PLATFORM_MACROS.is_sorted());
}
