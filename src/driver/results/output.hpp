#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace benchrvv::results {

/// A file or stdout, where no failed write goes unnoticed.
class Output {
public:
    /// Stdout.
    Output();
    /// Throws InputError when the file cannot be created.
    explicit Output(const std::string& path);

    /// The text has left the process when this returns, so a killed run keeps what it finished.
    void write(std::string_view text);
    /// Some file systems report a full disk only now.
    void close();

private:
    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace benchrvv::results
