fn main() {
    print!(
        "{}",
        spvreg::Build::new("../registry")
            .overlay("../private")
            .run()
    );
}
