#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace benchrvv::results {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A file or stdout, where no failed write goes unnoticed.
class Output {
public:
    /// Stdout.
    Output();
    /// Throws InputError when the file cannot be created.
    explicit Output(const std::string& path);
    /// A nameless file, for text that has to wait for what goes before it.
    static Output temporary();

    /// The text has left the process when this returns, so a killed run keeps what it finished.
    void write(std::string_view text);
    /// Writes all that a temporary file holds.
    void append(Output& temporary);
    /// Some file systems report a full disk only now.
    void close();

private:
    Output(std::string name, File file);

    std::string name_;
    File file_;
};

}  // namespace benchrvv::results
