fn main() -> ! {
    puzzle::cli::main()
}
