fn main() -> std::process::ExitCode {
    isaac_lab::cli::main()
}
