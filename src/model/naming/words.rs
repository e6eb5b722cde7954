//! Words that an output language or a platform has taken.

use std::sync::LazyLock;

use foldhash::HashSet;

type Words = LazyLock<HashSet<&'static str>>;

macro_rules! words {
    ($text:literal) => {
        LazyLock::new(|| $text.split(' ').collect())
    };
}

/// Of C++, and so of C but for `restrict`.
static CPP_KEYWORDS: Words = words!(
    "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t \
    char32_t char8_t class co_await co_return co_yield compl concept const const_cast consteval \
    constexpr constinit continue decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new \
    noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct \
    switch template this thread_local throw true try typedef typeid typename typeof union \
    unsigned using virtual void volatile wchar_t while xor xor_eq"
);

/// Those that C#, Beef, D, Java and Lua add. Core's enumerants stand there without a prefix.
static BINDING_KEYWORDS: Words = words!(
    "\
    abstract alias align as assert base body boolean box byte cast cdouble cent cfloat checked \
    creal dchar debug decimal defer delegate deprecated elseif end event extends final finally \
    fixed foreach foreach_reverse function idouble ifloat immutable implements implicit import \
    in init inout instanceof interface internal invariant ireal is lazy let local lock macro \
    mangleof max min mixin module mut native nil nothrow null object out override package params \
    pragma pure readonly real ref repeat sbyte scope sealed shared stackalloc strictfp string \
    stringof super synchronized then throws transient ubyte ucent uint ulong unchecked unittest \
    unsafe until ushort value value__ var version wchar with"
);

static RUST_KEYWORDS: Words = words!(
    "\
    Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return self static struct super trait true try type typeof unsafe unsized use virtual where \
    while yield"
);

/// Defined by gcc and clang in their default modes, on one common target or another.
static PREDEFINED_MACROS: Words = words!("linux unix i386 mips sparc sun WIN32 WIN64 WINNT");

/// Object-like macros of `<X11/Xlib.h>` and `<windows.h>` that read like an enumerant.
static PLATFORM_MACROS: Words = words!(
    "\
    ABSOLUTE Above Always Below Bool CALLBACK CONST Complex Convex CurrentTime DELETE DIFFERENCE \
    DOMAIN ERROR Expose FAR False IGNORE IN INFINITE InputOnly InputOutput MemoryBarrier NEAR \
    None OPAQUE OPTIONAL OUT Opposite RELATIVE RGB Status Success TRANSPARENT True Unsorted VOID \
    Yield far near small"
);

/// In any language that has core's enumerants without a prefix.
pub fn is_keyword(word: &str) -> bool {
    CPP_KEYWORDS.contains(word) || BINDING_KEYWORDS.contains(word)
}

pub fn is_c_keyword(word: &str) -> bool {
    CPP_KEYWORDS.contains(word) || word == "restrict"
}

pub fn is_rust_keyword(word: &str) -> bool {
    RUST_KEYWORDS.contains(word)
}

pub fn is_predefined_macro(word: &str) -> bool {
    PREDEFINED_MACROS.contains(word)
}

pub fn is_platform_macro(word: &str) -> bool {
    PLATFORM_MACROS.contains(word)
}

pub fn has_own_prefix(name: &str) -> bool {
    name.starts_with("Spvreg") || name.starts_with("SPVREG_")
}
