fn main() -> std::process::ExitCode {
    curinga::run()
}
