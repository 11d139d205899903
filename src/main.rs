fn main() -> std::process::ExitCode {
    shadebook::cli::main()
}
