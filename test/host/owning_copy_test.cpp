#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/fill.h>

#include <catch2/catch_test_macros.hpp>

#include <list>
#include <string>

TEST_CASE("elements that own memory are copied from the device to a list, after the work that writes them") {
  const std::string word(100, 'w');
  impulse::device_vector<std::string> words(3);
  std::list<std::string> copied;
  impulse::fill(impulse::par_nosync, words.begin(), words.end(), word);
  impulse::copy(words.begin(), words.end(), std::back_inserter(copied));
  CHECK(copied == std::list<std::string>(3, word));
}
