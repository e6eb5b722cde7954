//! Splits C, C++ and Rust into tokens, without the comments. It accepts any text.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// C and C++, which a file's name does not tell apart.
    C,
    Rust,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenType {
    /// An identifier, a keyword or a number. A macro can paste any of them into a name.
    Word,
    /// A string or a character.
    Quoted,
    /// `::`
    PathSeparator,
    /// `##`
    Paste,
    /// `.` or `->` before a field or a method.
    Access,
    /// The `#` that starts a preprocessor line.
    Directive,
    DirectiveEnd,
    Other,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub sort: TokenType,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub const NONE: Self = Self {
        sort: TokenType::Other,
        text: "",
        start: 0,
    };

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_word(self) -> bool {
        self.sort == TokenType::Word
    }

    /// In C, a name after a type is being declared, as in `int Name;`.
    #[cfg(feature = "cli")]
    pub fn may_be_a_type(self) -> bool {
        #[rustfmt::skip]
        const WORDS_BEFORE_A_USE: &[&str] = &[
            "and", "bitand", "bitor", "case", "class", "co_await", "co_return", "co_yield", "compl", "const",
            "constexpr", "do", "else", "enum", "namespace", "new", "not", "not_eq", "operator", "or", "return",
            "sizeof", "struct", "throw", "typename", "using", "volatile", "xor",
        ];
        self.is_word() && !WORDS_BEFORE_A_USE.contains(&self.text)
    }
}

/// The value of an integer as C or Rust spells it, with any suffix.
pub fn number(word: &str) -> Option<u32> {
    let word = word.replace(['_', '\''], "").to_ascii_lowercase();
    let digits = word.split(['u', 'l', 'i']).next()?;
    match digits.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None if digits.starts_with('0') => u32::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}

/// The token at `index`, or an empty one beyond either end.
pub fn at<'t>(tokens: &[Token<'t>], index: usize) -> Token<'t> {
    tokens.get(index).copied().unwrap_or(Token::NONE)
}

/// The index after the path, such as `a::b`, that starts with the word at `start`.
#[cfg(feature = "cli")]
pub fn path_end(tokens: &[Token], start: usize) -> usize {
    let mut end = start + 1;
    while at(tokens, end).sort == TokenType::PathSeparator && at(tokens, end + 1).is_word() {
        end += 2;
    }
    end
}

pub fn tokens(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut lexer = Lexer {
        text,
        syntax,
        position: 0,
        is_in_directive: false,
        is_at_line_start: true,
    };
    let mut tokens = Vec::with_capacity(text.len() / 6);
    while lexer.position < text.len() {
        let start = lexer.position;
        if let Some(sort) = lexer.step() {
            let text = &text[start..lexer.position];
            tokens.push(Token { sort, text, start });
            lexer.is_at_line_start = sort == TokenType::DirectiveEnd;
        }
    }
    tokens
}

struct Lexer<'t> {
    text: &'t str,
    syntax: Syntax,
    position: usize,
    is_in_directive: bool,
    /// Only space and comments stand before this on its line.
    is_at_line_start: bool,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl Lexer<'_> {
    fn peek(&self, ahead: usize) -> u8 {
        let byte = self.text.as_bytes().get(self.position + ahead);
        byte.copied().unwrap_or(0)
    }

    fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    fn take(&mut self, length: usize, sort: TokenType) -> Option<TokenType> {
        self.position += length;
        Some(sort)
    }

    fn skip_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.position..];
        self.position += rest.iter().take_while(|&&byte| is_wanted(byte)).count();
    }

    fn skip_past(&mut self, end: &str) {
        self.position = match self.rest().find(end) {
            Some(offset) => self.position + offset + end.len(),
            None => self.text.len(),
        };
    }

    /// Moves past one token, or past some space or a comment.
    fn step(&mut self) -> Option<TokenType> {
        let is_c = self.syntax == Syntax::C;
        match (self.peek(0), self.peek(1)) {
            // A raw identifier is the word after its `r#`.
            (b'r', b'#') if !is_c && is_word_byte(self.peek(2)) => self.position += 2,
            (byte, _) if is_word_byte(byte) => return Some(self.word()),
            (b' ' | b'\t' | b'\r', _) => {
                self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
            }
            (b'\n', _) if self.is_in_directive => {
                self.is_in_directive = false;
                return self.take(1, TokenType::DirectiveEnd);
            }
            (b'\n', _) => {
                self.position += 1;
                self.is_at_line_start = true;
            }
            (b'\\', b'\n') => self.position += 2,
            (b'\\', b'\r') if self.peek(2) == b'\n' => self.position += 3,
            (b'/', b'/') => self.line_comment(),
            (b'/', b'*') => self.block_comment(),
            (b'\'', _) if !is_c && self.is_lifetime() => {
                self.position += 1;
                self.skip_while(is_word_byte);
            }
            (quote @ (b'"' | b'\''), _) => return Some(self.quoted(quote)),
            (b':', b':') => return self.take(2, TokenType::PathSeparator),
            (b'#', b'#') if is_c => return self.take(2, TokenType::Paste),
            (b'#', _) if is_c && self.is_at_line_start => {
                self.is_in_directive = true;
                return self.take(1, TokenType::Directive);
            }
            (b'.', b'.') => {
                self.skip_while(|byte| byte == b'.');
                return Some(TokenType::Other);
            }
            (b'.', _) => return self.take(1, TokenType::Access),
            (b'-', b'>') if is_c => return self.take(2, TokenType::Access),
            (b'=', b'=') => return self.take(2, TokenType::Other),
            _ => return self.take(1, TokenType::Other),
        }
        None
    }

    fn word(&mut self) -> TokenType {
        let start = self.position;
        let is_number = self.peek(0).is_ascii_digit();
        self.skip_while(is_word_byte);
        // C++ parts digits with quotes, as in 1'000.
        while is_number && self.peek(0) == b'\'' && self.peek(1).is_ascii_alphanumeric() {
            self.position += 1;
            self.skip_while(is_word_byte);
        }
        if matches!(self.peek(0), b'"' | b'#')
            && let Some(end) = self.raw_string_end(&self.text[start..self.position])
        {
            self.skip_past("\"");
            self.skip_past(&end);
            return TokenType::Quoted;
        }
        TokenType::Word
    }

    /// What closes the raw string, if `prefix` and the text after it open one.
    fn raw_string_end(&self, prefix: &str) -> Option<String> {
        let rest = self.rest();
        match (self.syntax, prefix) {
            (Syntax::C, "R" | "LR" | "uR" | "UR" | "u8R") => {
                let rest = rest.strip_prefix('"')?;
                // The language allows a delimiter of 16 characters.
                let length = rest.bytes().take(17).position(|byte| byte == b'(')?;
                Some(format!("){}\"", &rest[..length]))
            }
            (Syntax::Rust, "r" | "br" | "cr") => {
                let after_hashes = rest.trim_start_matches('#');
                after_hashes.strip_prefix('"')?;
                Some(format!("\"{}", &rest[..rest.len() - after_hashes.len()]))
            }
            _ => None,
        }
    }

    fn is_lifetime(&self) -> bool {
        let mut after = self.rest().chars().skip(1);
        after.next() != Some('\\') && after.next() != Some('\'')
    }

    /// In C, a quote that its line does not close is prose, as in `#error don't`.
    fn quoted(&mut self, quote: u8) -> TokenType {
        self.position += 1;
        while self.position < self.text.len() {
            match (self.peek(0), self.peek(1)) {
                (b'\n', _) if self.syntax == Syntax::C => break,
                (b'\\', b'\r') if self.peek(2) == b'\n' => self.position += 3,
                (b'\\', b'\\' | b'"' | b'\'' | b'\n') => self.position += 2,
                (byte, _) => {
                    self.position += 1;
                    if byte == quote {
                        break;
                    }
                }
            }
        }
        TokenType::Quoted
    }

    /// Stops before the line's end, which may also end a directive.
    fn line_comment(&mut self) {
        loop {
            self.position += self.rest().find('\n').unwrap_or(self.rest().len());
            let line = self.text[..self.position].trim_end_matches('\r');
            if self.syntax == Syntax::Rust || !line.ends_with('\\') || self.rest().is_empty() {
                return;
            }
            self.position += 1;
        }
    }

    fn block_comment(&mut self) {
        self.position += 2;
        if self.syntax == Syntax::C {
            return self.skip_past("*/");
        }
        let mut depth = 1_usize;
        while depth > 0 && self.position < self.text.len() {
            let (length, new_depth) = match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => (2, depth + 1),
                (b'*', b'/') => (2, depth - 1),
                _ => (1, depth),
            };
            self.position += length;
            depth = new_depth;
        }
    }
}
