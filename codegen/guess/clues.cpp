#include "guess/clues.hpp"

#include "support/lower_case.hpp"
#include "support/overlay_path.hpp"

#include <span>

namespace codegen::guess {
namespace {

/// Words that make a bit a setting.
constexpr vocabulary switch_words{"en ena enable enables disable disables mask masks select "
                                  "selects selection polarity priority force"};

/// Words that make a field of several bits a setting or a number.
constexpr vocabulary setting_words{
    "en ena enable enabled enables enabling disable disabled disables mask masked masks select "
    "selects selected selection selector sel mode polarity priority level threshold config "
    "configure configures configuration control force forced forces invert inverts inverted source "
    "address count counter number value size length delay period divider prescaler type "
    "sensitivity direction filter edge protect protected protection secure security privilege "
    "privileged remap remapping mapping generation gating gate key"};

constexpr vocabulary flag_words{"flag flags pending sticky"};

/// The gist of the sentences about a part that have one of `cues`.
phrase gist_of(const item& part, std::span<const enumerator> values, const cue_set& cues) {
  phrase gist;
  add_gist(gist, part.summary, cues);
  for (const enumerator& each : values)
    add_gist(gist, each.summary, cues);
  return gist;
}

/// `values` are the enumerators of a field.
statements statements_of(const item& part, std::span<const enumerator> values = {}) {
  // The pieces are of "clear", "reset by", "no effect", "ignored", "acknowledge" and "only 0".
  static constexpr cue_set of_clearing{"lear", "t by", "no e", "gnor", "ckno",
                                       "ly 0", "ly 1", " w1c", "(w1c", "/w1c",
                                       "rw1c", " w0c", "(w0c", "c_w0", "c_w1"},
      of_setting{" set", "sser"};
  statements says;
  const phrase gist = gist_of(part, values, of_clearing);
  if (gist.empty())
    return says;
  static constexpr vocabulary values_written{"0 1"};
  if (gist.has("write") && gist.has(values_written)) {
    const auto clears = [&](const std::string& write) {
      if (!gist.has(write))
        return false;
      for (const char* after : {" clear", " software clear", " acknowledge"})
        if (gist.has(write + after))
          return true;
      for (const char* before : {"clear ", "reset ", "clear software ", "reset software ",
                                 "clear when ", "clear when software ", "clear only "})
        if (gist.has(before + write) && !gist.has(before + write + " elsewhere"))
          return true;
      return false;
    };
    says.one_clears = clears("write 1") || gist.has("1 write clear");
    says.zero_clears = clears("write 0") || gist.has("0 write clear");
    says.one_is_ignored = gist.has_any({"write 1 no effect", "write 1 ignored", "only 0 write"});
    says.zero_is_ignored = gist.has_any({"write 0 no effect", "write 0 ignored", "only 1 write"});
  }
  static constexpr vocabulary one_clears{"w1c rw1c"}, zero_clears{"w0c rw0c"};
  says.one_clears = says.one_clears || gist.has(one_clears) || gist.has("rc w1");
  says.zero_clears = says.zero_clears || gist.has(zero_clears) || gist.has("rc w0");
  if (!gist.has("clear") && !gist.has("reset"))
    return says;
  static constexpr vocabulary actors{"software write"};
  const bool cleared_by_software =
      gist.has(actors) && gist.has_any({"clear software", "reset software", "clear only software",
                                        "clear write", "reset write", "software clear"});
  says.read_clears = gist.has("read") &&
                     gist.has_any({"read register clear", "clear on read", "clear when read ."});
  says.clears_itself = gist.has_any(
      {"automatically clear", "clear automatically", "automatically reset", "clear hardware"});
  if (cleared_by_software && !says.clears_itself) {
    const phrase setting = gist_of(part, values, of_setting);
    says.awaits_software =
        setting.has_any({"set hardware", "set 1 hardware", "set when", "set 1 when", "set on",
                         "hardware set", "host set"}) &&
        !setting.has_any({"set software", "set and clear", "set and reset", "set or clear"});
  }
  return says;
}

/// Whether a title calls its field a flag, and not a setting that concerns one.
bool calls_it_flag(const phrase& title) {
  static constexpr vocabulary conditions{
      "on when if as toggle mask enable enables disable disables select selects"};
  const std::string_view word = title.find(flag_words);
  if (word.empty() || title.last() == "selection" || title.has("automatic clear"))
    return false;
  const phrase before = title.before(word);
  static constexpr vocabulary levels{"ready busy pm command"}; // these show a state, not an event
  if (levels.has(before.last()))
    return false;
  return before.last() == "detection" ||
         (!before.has(conditions) && !title.after(word).start(2).has(setting_words));
}

bool is_a_setting(const field_clues& field) {
  static constexpr vocabulary enables{"en ena enable"}, states{"flag status request"};
  const std::string_view ending = field.name.last();
  if (field.titled_flag && !ends_with_any(ending, {"ie", "en"}))
    return false;
  static constexpr vocabulary no_enables{"written open seen taken broken frozen overwritten"};
  const bool titled_state = states.has(field.title.subject());
  if (!titled_state && !no_enables.has(ending) &&
      (field.title.has(switch_words) ||
       ends_with_any(ending, {"en", "ena", "enable", "enb", "ie", "dis", "msk", "mask", "sel",
                              "mode", "pol", "cfg", "key"})))
    return true;
  return field.name.has(enables) || (!field.is_bit() && field.titled_setting());
}

/// `name` in lower case, without underscores and without the first of `endings` that it has. Empty
/// if it has none of them.
std::string event_of(std::string_view name, std::initializer_list<std::string_view> endings) {
  std::string event = lower_case(name);
  std::erase(event, '_');
  for (const std::string_view each : endings)
    if (event.size() >= each.size() + 2 && event.ends_with(each))
      return event.substr(0, event.size() - each.size());
  return {};
}

void add_enabled_events(const std::vector<member>& members, std::unordered_set<std::string>& all) {
  for (const member& reg : members) {
    add_enabled_events(reg.members, all);
    for (const field& each : reg.fields)
      if (each.bits == 1 && contains_any(each.name, {"I", "i"}))
        all.insert(event_of(each.name, {"ie", "ien", "inten", "intena", "irqen"}));
  }
  all.erase("");
}

bool has_status_name(const register_clues& reg) {
  static constexpr vocabulary anywhere{"ris raw"}, endings{"intr int if irq done"};
  const std::string_view ending = reg.name.last();
  // With a title of its own, SR may be a size or a select register. "UART4_SR" is no such title.
  if (ending.ends_with("sr") && reg.title.first() != reg.title.last() &&
      reg.title.after(reg.title.first()).text() != ending)
    return false;
  return (ending.ends_with("sr") && ending.size() <= 3) || reg.name.has(anywhere) ||
         endings.has(ending) || ending.starts_with("status") ||
         reg.name.has_ending({"isr", "stat", "status", "sts", "statr", "flag", "flags", "flg",
                              "intf", "intfr", "ifr", "istr", "pend", "ifg"});
}

bool has_status_title(const phrase& title) {
  static constexpr vocabulary anywhere{"status flag flags pending errors"}, endings{"error events"};
  const std::string_view subject = title.subject();
  return title.has(anywhere) || endings.has(subject) ||
         (subject.starts_with("interrupt") && subject == title.first()) ||
         title.has_any({"raw interrupt", "raw interrupts", "interrupt register",
                        "interrupts register", "interrupt indication", "interrupt identification",
                        "interrupt request", "interrupt cause", "error source", "error cause",
                        "reset source", "reset reason", "reset cause"});
}

void visit_members(const std::vector<member>& members, const std::string& outer,
                   const module_clues& block,
                   const std::function<void(register_clues&, const std::string&)>& visit) {
  const twin_finder twins{members};
  for (const member& each : members) {
    if (each.omitted || each.window != 0)
      continue;
    const std::string path = outer + '.' + overlay::path_step(each.name);
    if (each.is_cluster) {
      visit_members(each.members, path, block, visit);
      continue;
    }
    register_clues clues{each, block, twins};
    // Nordic's tasks, events and their channels are named after what they start or report, and each
    // is a whole register that holds what is written.
    static constexpr vocabulary not_guessed{"tasks events subscribe publish reserved"};
    if (!not_guessed.has(clues.name.first()) || clues.name.text() == "events")
      visit(clues, path);
  }
}

}

module_clues::module_clues(const module& source) : whole{source} {
  add_enabled_events(source.members, enabled_events);
  const std::string name = lower_case(source.name);
  const phrase title = title_of(source.summary, "");
  is_serial = contains_any(name, {"uart", "usart", "spi",   "ssp",  "ssi", "i2c",    "iic",
                                  "twi",  "i2s",   "i3c",   "sai",  "sci", "sercom", "usci",
                                  "smb",  "sdio",  "sdmmc", "sdhc", "rng", "dcmi",   "spdif"}) ||
              title.has_any({"serial", "receiver", "uart", "usart", "spi", "i2c"});
  is_converter = contains_any(name, {"adc", "afec", "dfsdm"}) ||
                 title.has_any({"adc", "analog to digital", "a d converter"});
}

register_clues::register_clues(const member& source, const module_clues& around,
                               const twin_finder& twins)
    : reg{source}, block{around}, name{words_of_name(source.name)},
      title{title_of(source.summary, source.name).start(7)}, kin{twins.kinship_of(source)} {
  static constexpr vocabulary spelt_out{"status flag flags error errors"},
      states{"status flag flags pending"},
      controls{"control ctrl config configuration mode and setup threshold select selection "
               "generation input output counter count address"};
  const std::string_view ending = name.last();
  const bool named_status = spelt_out.has(ending); // no title overrules such a name
  of_enables =
      title.has(switch_words) ||
      (!title.has(states) && ending != "swier" &&
       (ending == "imr" || ends_with_any(ending, {"en", "ena", "enable", "ie", "ier", "msk", "mask",
                                                  "inte", "sel", "frc", "force"})));
  of_status = named_status || (!of_enables && (has_status_name(*this) || has_status_title(title)));
  of_control = (!named_status && title.has(controls)) ||
               contains_any(name.text(), {"csr", "ctrl", "ctl", "con", "cfg"});
  of_clears =
      title.has("clear")
          ? !title.has_any({"set clear", "set or clear", "select", "selection"})
          : name.has_ending({"icr", "fcr", "clr", "clear", "clrfr", "ifc"}) &&
                (title.first() == title.last() || contains_any(lower_case(reg.summary), {"clear"}));
  of_triggers = !of_enables && !of_control &&
                (title.has_any({"software trigger", "software event", "software interrupt"}) ||
                 name.has_ending({"swtrg", "swier", "swevt"}));
  if (!of_enables)
    says = statements_of(reg);
}

bool register_clues::is_about_data() const {
  static constexpr vocabulary words{
      "status stat sts state level lvl count counter cnt number num address addr adr pointer ptr "
      "threshold watermark size length len depth control ctrl ctl config configuration cfg "
      "descriptor enable mask interrupt flag flags select selection timeout delay offset match "
      "compare comparison peek shadow debug format error errors crc limit start end base index "
      "setup timing rate mode clear reset flush trigger filter acknowledge width sampling "
      "silent gain calibration"};
  return title.has(words) || (name.has(words) && !title.has("data register"));
}

bool register_clues::holds_received_data() const {
  static constexpr vocabulary names{
      "rxd rxdata rxdat rxdr rxdatax rxdouble rxbuf rxbuffer rxf rbr rhr rbuf rdbuf popr "
      "fifodata fiford"},
      receiving{"receive received receiver reception rx"},
      contents{"data buffer holding fifo byte character"},
      sending{"tx txfifo transmit transmitter write"};
  if (title.has(receiving) && contents.has(title.subject()))
    return true;
  if ((name.has(sending) || title.has(sending)) && !title.has(receiving) && !title.has("read"))
    return false;
  return names.has(name.last()) || name.last().ends_with("fifo") || name.has("data cmd") ||
         name.has_any({"rx data", "rx buf", "rx byte", "fifo data", "fifo rd", "fifo read"}) ||
         title.has_any({"fifo data", "fifo read", "fifo pop", "data fifo"});
}

bool register_clues::holds_data() const {
  static constexpr vocabulary names{"d dr rdr udr data dat datar rdata dt buf sbuf rx result res"},
      contents{"data result results"}, sending{"tx transmit transmitter transmission write"};
  if (name.has(sending) || (title.has(sending) && !title.has_any({"receive", "read", "rx"})))
    return false;
  return names.has(name.last()) || ends_with_any(name.last(), {"uartdr", "sspdr"}) ||
         contents.has(title.subject());
}

field_clues::field_clues(const field& source, const register_clues& around)
    : part{source}, owner{around}, name{words_of_name(source.name)},
      title{title_of(source.summary, source.name)}, titled_flag{calls_it_flag(title)},
      is_setting{is_a_setting(*this)} {}

bool field_clues::is_unused() const {
  static constexpr vocabulary names{"reserved rsvd rsv resv rfu unused"};
  return names.has(name.first());
}

bool field_clues::is_command() const {
  return contains_any(name.text(), {"clr", "clear"}) || title.first().starts_with("clear");
}

bool field_clues::titled_switch() const { return is_setting && title.has(switch_words); }

bool field_clues::titled_setting() const { return title.has(setting_words); }

bool field_clues::titled_event() const {
  static constexpr vocabulary events{
      "flag flags pending status sticky occurred detected overrun underrun overflow underflow "
      "error errors done complete completed interrupt event"};
  static constexpr vocabulary conditions{"on upon when if"}; // "halt on error" is a setting
  if (const std::string_view word = title.find(conditions);
      !word.empty() && title.after(word).start(1).last() == title.subject())
    return false;
  return events.has(title.subject()) ||
         (title.subject() == "request" && title.has("interrupt request"));
}

bool field_clues::named_event() const {
  const std::string_view ending = name.last();
  return ending == "pend" ||
         (ending != "ovr" && !ends_with_any(ending, {"onerr", "clrerr"}) &&
          ends_with_any(ending, {"flag", "flg", "flags", "intf", "irq", "pending", "sts", "stat",
                                 "status", "ovf", "ovr", "udf", "done", "err", "error", "if"}));
}

bool field_clues::shows_a_level() const {
  static constexpr vocabulary states{"input output pin link idle busy"};
  return title.last() == "status" && (title.has(states) || titled_setting());
}

bool field_clues::requests_a_condition() const {
  const auto has_bit = [&](std::string_view wanted) {
    return std::ranges::any_of(owner.reg.fields, [&](const field& each) {
      return each.bits == 1 && lower_case(each.name) == wanted;
    });
  };
  return (name.text() == "start" || name.text() == "stop") &&
         contains_any(lower_case(owner.block.whole.name), {"i2c", "iic", "twi"}) &&
         !owner.of_status && has_bit("start") && has_bit("stop");
}

bool field_clues::has_enable() const {
  const auto& events = owner.block.enabled_events;
  return !events.empty() &&
         events.contains(event_of(part.name, {"if", "f", "irq", "flag", "int", "sts", "stat"}));
}

const statements& field_clues::says() const {
  if (says_)
    return *says_;
  if (part.summary.size() < 200)
    return says_.emplace(statements_of(part, part.enumerators));
  // Beside so long a description, the enumerators add nothing.
  const auto [entry, fresh] = owner.block.known_texts.try_emplace(part.summary);
  if (fresh)
    entry->second = statements_of(part);
  says_ = entry->second;
  return *says_;
}

void for_each_register(const module& block,
                       const std::function<void(register_clues&, const std::string&)>& visit) {
  if (!block.omitted)
    visit_members(block.members, overlay::path_step(block.name), module_clues{block}, visit);
}

}
