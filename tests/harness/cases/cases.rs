fn main() -> std::process::ExitCode {
    isaac_harness::main()
}
