// The table of guesses. A rule may choose a value only if it has never been seen to be wrong, since
// a wrong value wipes flags in silence. A needless suspect only costs its user one overlay line.

#include "guess/rules.hpp"

namespace codegen::guess {
namespace {

using clues = const field_clues&;

/// Whether nothing marks a field as a setting, in itself or in its register.
bool may_be_flag(clues field) {
  const register_clues& owner = field.owner;
  return !field.is_setting &&
         (!owner.of_enables || (field.titled_flag && owner.title.has("control")));
}

/// Whether a field could be a row of flags, and not one number.
bool may_be_flags(clues field) {
  return field.is_bit() || (!field.titled_setting() && !field.part.is_signed);
}

/// Whether a register has room for a character or a sample, in one field or bit by bit.
bool has_wide_field(const member& reg) {
  const auto is_low_bit = [](const field& each) { return each.bits == 1 && each.lsb < 8; };
  return reg.fields.empty() || std::ranges::count_if(reg.fields, is_low_bit) >= 8 ||
         std::ranges::any_of(reg.fields, [](const field& each) { return each.bits >= 7; });
}

bool is_read_only(const member& reg) {
  const auto writable = [](const auto& part) { return part.access.writable; };
  return reg.fields.empty() ? !writable(reg) : std::ranges::none_of(reg.fields, writable);
}

/// Whether a register is one byte with a small number in it, such as the channel to clear.
bool takes_a_number(const member& reg) {
  return reg.width == 8 && std::ranges::any_of(reg.fields, [](const field& each) {
           return each.lsb == 0 && each.bits > 1 && each.bits < 7 && !is_reserved(each);
         });
}

constexpr rule rules[] = {
    {verdict::twin_flag, "it is the twin of", quoted::relative,
     [](clues field) { return field.owner.kin.certain; }},

    // "Write 1 to clear" is also said of bits that clear a FIFO or a counter, and hold their value.
    {verdict::suspect, "its text says what a write does:", quoted::field,
     [](clues field) {
       const bool is_number =
           field.is_setting && !field.is_bit() && field.owner.reg.fields.size() > 1;
       if (is_number || field.titled_switch() || (field.owner.of_enables && !field.titled_flag) ||
           field.is_command())
         return false;
       const statements& says = field.says();
       return says.one_clears || says.zero_clears ||
              (!field.is_setting && (says.one_is_ignored || says.zero_is_ignored));
     }},
    {verdict::suspect, "its register's text says what clears a bit:", quoted::owner,
     [](clues field) {
       const register_clues& owner = field.owner;
       return (owner.says.one_clears || owner.says.zero_clears) && !field.is_setting &&
              (field.is_bit() || (!owner.of_control && may_be_flags(field)));
     }},
    {verdict::suspect, "its register is named after", quoted::relative,
     [](clues field) { return field.owner.kin.relative != nullptr; }},
    {verdict::suspect, "its register clears something:", quoted::owner,
     [](clues field) {
       return field.owner.of_clears && !takes_a_number(field.owner.reg) &&
              (field.is_bit() || field.title.has("clear") || field.owner.reg.fields.size() <= 1);
     }},
    {verdict::suspect, "it can be written, in a status register:", quoted::owner,
     [](clues field) {
       return field.owner.only_status() && !field.is_setting && may_be_flags(field) &&
              (field.part.bits <= 8 || field.owner.reg.fields.size() <= 1);
     }},
    {verdict::suspect, "it is called a flag:", quoted::field,
     [](clues field) {
       return may_be_flag(field) &&
              (field.titled_flag
                   ? may_be_flags(field)
                   : field.is_bit() && ends_with_any(field.name.last(), {"flag", "flg"}));
     }},
    {verdict::suspect, "it is an event, in a control and status register:", quoted::field,
     [](clues field) {
       return field.owner.of_status && !field.is_setting && field.is_bit() &&
              (field.titled_event() || field.named_event()) && !field.shows_a_level();
     }},
    {verdict::suspect, "it is named as an event:", quoted::field,
     [](clues field) {
       return may_be_flag(field) && field.is_bit() && field.named_event() &&
              !field.titled_setting() && (field.title.empty() || field.titled_event());
     }},
    {verdict::suspect, "it has an interrupt enable of the same name:", quoted::field,
     [](clues field) { return may_be_flag(field) && field.is_bit() && field.has_enable(); }},
    {verdict::suspect, "hardware sets it and software clears it:", quoted::field,
     [](clues field) {
       return may_be_flag(field) && !field.is_command() && field.says().awaits_software;
     }},
    {verdict::suspect, "it is a software trigger:", quoted::owner,
     [](clues field) { return field.is_bit() && field.owner.of_triggers; }},
    // Hardware clears these once the condition is on the bus, so one written back asks for another.
    {verdict::suspect, "it asks for an I2C start or stop:", quoted::field,
     [](clues field) { return may_be_flag(field) && field.requests_a_condition(); }},
    {verdict::suspect, "it can be written, but is titled as what has happened:", quoted::field,
     [](clues field) {
       static constexpr vocabulary outcomes{"status occurred detected overrun underrun"};
       return may_be_flag(field) && field.is_bit() && outcomes.has(field.title.last()) &&
              field.titled_event() && !field.is_command() && !field.shows_a_level();
     }},
    // In ST's USB device, and in its copies, one register has bits of three kinds.
    {verdict::suspect, "it is in a USB endpoint register:", quoted::field,
     [](clues field) {
       static constexpr vocabulary names{"ctr vt dtog ctrrx ctrtx vtrx vttx dtogrx dtogtx"};
       return names.has(field.name.first()) && ends_with_any(field.name.last(), {"rx", "tx"});
     }},
    // Otherwise a store that names the suspect would wipe a flag that no rule saw.
    {verdict::suspect, beside_a_suspect, quoted::nobody,
     [](clues field) {
       return field.owner.has_suspect && (!field.is_setting || field.owner.only_status());
     }},

    {verdict::read_suspect, "it looks like received data:", quoted::owner,
     [](clues field) {
       return has_wide_field(field.owner.reg) && field.owner.holds_received_data() &&
              !field.owner.is_about_data();
     }},
    {verdict::read_suspect, "it is the data of a serial port or a converter:", quoted::owner,
     [](clues field) {
       const register_clues& owner = field.owner;
       return (owner.block.is_serial || owner.block.is_converter) && owner.holds_data() &&
              has_wide_field(owner.reg) && !owner.is_about_data();
     }},
    // Synopsys's USB controller, which many chips have, pops its receive queue through GRXSTSP.
    {verdict::read_suspect, "it pops a queue:", quoted::owner,
     [](clues field) {
       return (field.owner.title.has("pop") || field.owner.name.last() == "grxstsp") &&
              is_read_only(field.owner.reg);
     }},
    {verdict::read_suspect, "its text says that a read clears it:", quoted::field,
     [](clues field) {
       return is_read_only(field.owner.reg) &&
              (field.owner.says.read_clears || field.says().read_clears);
     }},

    {verdict::clear_command, "its register clears something:", quoted::owner,
     [](clues field) { return field.owner.of_clears && may_be_flags(field); }},
    // A third of the bits that are described in this way hold their value until some work is done.
    {verdict::pulse, "its text says that it clears itself:", quoted::field,
     [](clues field) { return field.is_bit() && !field.is_setting && field.says().clears_itself; }},
    // Nuvoton's NUC100 marks its UART's word length and trigger levels as write-1-to-set.
    {verdict::wrong_mark, "it has several bits, and is titled as a setting:", quoted::field,
     [](clues field) {
       return !field.is_bit() && field.titled_setting() && field.owner.kin.relative == nullptr &&
              !field.owner.of_clears && !field.titled_flag && field.owner.reg.fields.size() > 1;
     }},
};

}

const rule* first_rule(verdict wanted, const field_clues& field) {
  for (const rule& each : rules)
    if (each.makes == wanted && each.holds(field))
      return &each;
  return nullptr;
}

std::vector<field_clues> fields_of(const register_clues& owner, field& whole) {
  const member& reg = owner.reg;
  std::vector<field_clues> all;
  all.reserve(reg.fields.size());
  if (reg.fields.empty()) {
    static_cast<item&>(whole) = static_cast<const item&>(reg);
    whole.bits = reg.width;
    whole.access = reg.access;
    whole.access_evidence = reg.access_evidence;
    whole.is_signed = reg.is_signed;
    all.emplace_back(whole, owner);
  }
  for (const field& each : reg.fields)
    all.emplace_back(each, owner);
  return all;
}

}
