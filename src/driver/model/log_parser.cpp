#include "driver/model/log_parser.hpp"

#include "driver/model/log_text.hpp"

namespace benchrvv {
namespace {

bool is_marker(Opcode opcode) {
    return opcode == begin_marker || opcode == end_marker;
}

/// Makes each marker a piece of its own.
std::vector<Code> cut_at_markers(const Code& code) {
    std::vector<Code> pieces;
    std::uint64_t address = code.address;
    for (const Opcode opcode : code.opcodes) {
        if (pieces.empty() || is_marker(opcode) || is_marker(pieces.back().opcodes.back())) {
            pieces.push_back({.address = address});
        }
        pieces.back().opcodes.push_back(opcode);
        address += length_of(opcode);
    }
    return pieces;
}

/// QEMU ends a block at each `vsetvli`.
bool ends_by_setting_type(const Code& code) {
    return sets_vector_type(code.opcodes.back());
}

}  // namespace

void LogParser::finish() {
    for (const auto& [thread, announcement] : std::exchange(announced_, {})) {
        execute(announcement.translation, thread);
    }
    if (std::exchange(call_, std::nullopt)) ++unmatched_markers_;
}

void LogParser::read_line(std::string_view line) {
    if (line.starts_with("0x")) return read_instruction(line);
    if (!listing_.opcodes.empty()) finish_translation();
    if (line.starts_with("Trace ")) {
        read_execution(line);
    } else if (line.starts_with("Stopped execution of TB chain")) {
        LogLine words(line);
        words.until("0x");
        const std::uint64_t host_address = words.number(words.word());
        std::erase_if(announced_,
                      [&](const auto& entry) { return entry.second.host_address == host_address; });
    } else if (line.starts_with("Disassembler disagrees")) {
        throw UnreadableLog::at(line);
    }
}

// 0x000302a4:  5a102013          slti                    zero,zero,1441
void LogParser::read_instruction(std::string_view text) {
    LogLine line(text);
    line.until("0x");
    const std::uint64_t address = line.number(line.until(":"));
    const std::string_view digits = line.word();
    const auto opcode = static_cast<Opcode>(line.number(digits));
    if (listing_.opcodes.empty()) listing_end_ = listing_.address = address;
    line.require(address == listing_end_ && std::ssize(digits) / 2 == length_of(opcode));
    listing_.opcodes.push_back(opcode);
    listing_end_ += length_of(opcode);
}

void LogParser::finish_translation() {
    Translation translation;
    for (Code& piece : cut_at_markers(listing_)) {
        const auto [entry, is_new] = piece_numbers_.emplace(std::move(piece), pieces_.size());
        if (is_new) pieces_.push_back(&entry->first);
        translation.push_back(entry->second);
    }
    listed_[listing_.address] = std::move(translation);
    unplaced_.insert(listing_.address);
    listing_ = {};
}

// Trace THREAD: 0xHOST_ADDRESS [SEGMENT/GUEST_ADDRESS/FLAGS/FLAGS] SYMBOL
void LogParser::read_execution(std::string_view text) {
    LogLine line(text);
    line.until(" ");
    const auto thread = static_cast<int>(line.number(line.until(": 0x"), 10));
    const std::uint64_t host_address = line.number(line.until(" ["));
    line.until("/");
    const std::uint64_t address = line.number(line.until("/"));
    Translation& translation = translations_[host_address];
    // Two threads may list one block at the same time, each for its own host address.
    if (unplaced_.erase(address) > 0 || translation.empty() ||
        pieces_[translation.front()]->address != address) {
        const auto found = listed_.find(address);
        if (found == listed_.end()) throw UnreadableLog("it runs code that it has not listed");
        translation = found->second;
    }
    Announcement& announcement = announced_[thread];
    execute(announcement.translation, thread);
    announcement.host_address = host_address;
    announcement.translation = translation;
}

void LogParser::execute(const Translation& translation, int thread) {
    for (const int piece : translation) {
        const Code& code = *pieces_[piece];
        if (ends_by_setting_type(code)) type_setters_[thread] = piece;
        if (code.opcodes.front() == begin_marker) {
            if (call_) ++unmatched_markers_;
            OpenCall& call = call_.emplace(OpenCall{.thread = thread});
            if (type_setters_.contains(thread)) {
                call.type_setter = place_of(call, type_setters_[thread]);
                call.trace.start.lead_in = {*call.type_setter};
            }
        } else if (!call_) {
            if (code.opcodes.front() == end_marker) ++unmatched_markers_;
        } else if (call_->thread != thread) {
            call_->trace.other_threads += std::ssize(code.opcodes);
        } else if (code.opcodes.front() == end_marker) {
            call_->trace.samples = call_->sampler.finish();
            receiver_(std::move(call_->trace));
            call_.reset();
        } else {
            count(*call_, piece);
        }
    }
}

int LogParser::place_of(OpenCall& call, int piece) const {
    const auto [entry, is_new] = call.places.try_emplace(piece, call.trace.pieces.size());
    if (is_new) call.trace.pieces.push_back({.code = *pieces_[piece]});
    return entry->second;
}

void LogParser::count(OpenCall& call, int piece) const {
    CallTrace& trace = call.trace;
    const int place = place_of(call, piece);
    ExecutedCode& executed = trace.pieces[place];
    ++executed.executions;
    executed.type_setter = call.type_setter;
    if (call.previous) ++trace.pieces[*call.previous].successors[place];
    call.previous = place;

    if (trace.instructions < CallTrace::max_start) {
        trace.start.body.push_back(place);
    } else {
        call.sampler.add({place, executed.code.opcodes.size(), call.type_setter});
    }
    trace.instructions += std::ssize(executed.code.opcodes);
    ++trace.blocks;
    if (ends_by_setting_type(executed.code)) call.type_setter = place;
}

}  // namespace benchrvv
