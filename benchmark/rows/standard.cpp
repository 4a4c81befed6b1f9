#include <rows/tables.h>

namespace bench {
namespace {

const registration standard([] { standard_calls(add_from_table); });

}  // namespace
}  // namespace bench
