// The module gamesweep._native. scripts/gamesweep/_native.pyi has its types.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cmath>
#include <functional>
#include <set>
#include <unordered_map>

#include "core/catalog/formulas.hpp"
#include "core/catalog/notation.hpp"
#include "core/util/error.hpp"
#include "runners/python/game.hpp"

namespace gamesweep::python {
namespace {

namespace py = pybind11;

constexpr std::size_t kShortText = 2000;

py::object imported(const char* module, const char* name) {
  return py::module_::import(module).attr(name);
}

py::handle fraction_class() {
  // It is never released, since the interpreter may end first.
  static const py::handle kClass = imported("fractions", "Fraction").release();
  return kClass;
}

py::object fraction_of(const Dyadic& value) {
  const py::int_ numerator(py::str(integer_text(value.numerator())));
  return fraction_class()(numerator, py::int_(1) << py::int_(value.exponent()));
}

bool is_real(const py::handle& value) {
  static const py::handle kReal = imported("numbers", "Real").release();
  return py::isinstance(value, kReal);
}

// Every float is dyadic, but one such as 0.1 was hardly meant as the fraction that it is. So a
// float with a fraction must either print exactly, or leave the last bits of its mantissa unused.
Game game_of_number(const py::handle& value) {
  constexpr int kPlainBits = 40;
  if (py::hasattr(value, "denominator")) {
    return Game::parsed(py::str(fraction_class()(value)).cast<std::string>());
  }
  const auto number = value.cast<double>();
  const auto text = py::str(value).cast<std::string>();
  if (!std::isfinite(number)) throw InputError(text + " is not a game");
  int exponent = 0;
  const double bits = std::ldexp(std::frexp(number, &exponent), kPlainBits);
  const bool is_plain = bits == std::trunc(bits) || number == std::trunc(number);
  const py::object exact = is_plain ? fraction_class()(number) : fraction_class()(text);
  return Game::parsed(py::str(exact).cast<std::string>());
}

std::optional<Game> operand(const py::handle& value) {
  if (py::isinstance<Game>(value)) return value.cast<Game>();
  return is_real(value) ? std::optional(game_of_number(value)) : std::nullopt;
}

Game game_of(const py::handle& value) {
  if (std::optional<Game> game = operand(value)) return *game;
  if (!py::isinstance<py::str>(value)) {
    throw py::type_error("a game is given as text, a number or a Game, and not as " +
                         py::type::of(value).attr("__name__").cast<std::string>());
  }
  const auto text = value.attr("encode")("utf-8", "replace").cast<std::string>();
  Game game = Game::parsed(text);
  if (const auto warning = notation_warning(text)) imported("warnings", "warn")(*warning);
  return game;
}

Game game_of_options(const py::iterable& left, const py::iterable& right) {
  BySide<std::vector<Game>> options;
  for (const Side side : kSides) {
    const py::iterable& given = side == Side::left ? left : right;
    if (py::isinstance<py::str>(given)) throw py::type_error("options are given as a list");
    for (const py::handle option : given) options[side].push_back(game_of(option));
  }
  return Game::of_options(options);
}

template <class Operation>
auto binary(Operation operation) {
  return [operation](const Game& game, const py::object& other) -> py::object {
    const std::optional<Game> second = operand(other);
    if (!second) return py::reinterpret_borrow<py::object>(Py_NotImplemented);
    return py::cast(operation(game, *second));
  };
}

py::object equals(const Game& game, const py::object& other) {
  if (py::isinstance<Game>(other)) return py::bool_(game.number() == other.cast<Game>().number());
  if (!is_real(other)) return py::reinterpret_borrow<py::object>(Py_NotImplemented);
  return py::bool_(game.is_number() && fraction_of(game.stop(Side::left)).equal(other));
}

// A list of forms, each being a text or the places of its options among those before. The text of
// a whole game can be exponentially longer.
py::list pickled(const Game& root) {
  py::list forms;
  std::unordered_map<std::size_t, std::size_t> places;
  const std::function<std::size_t(const Game&)> place_of = [&](const Game& game) {
    if (const auto known = places.find(game.number()); known != places.end()) return known->second;
    if (const auto text = game.text_within(kShortText)) {
      forms.append(*text);
    } else {
      BySide<std::vector<std::size_t>> options;
      for (const Side side : kSides) {
        for (const Game& option : game.options(side)) options[side].push_back(place_of(option));
      }
      forms.append(py::make_tuple(options[Side::left], options[Side::right]));
    }
    return places[game.number()] = forms.size() - 1;
  };
  place_of(root);
  return forms;
}

Game unpickled(const py::list& forms) {
  std::vector<Game> games;
  for (const py::handle form : forms) {
    if (py::isinstance<py::str>(form)) {
      games.push_back(Game::parsed(form.cast<std::string>()));
      continue;
    }
    BySide<std::vector<Game>> options;
    for (const Side side : kSides) {
      for (const py::handle place : form[py::int_(static_cast<int>(side))]) {
        options[side].push_back(games.at(place.cast<std::size_t>()));
      }
    }
    games.push_back(Game::of_options(options));
  }
  return games.at(games.size() - 1);
}

py::object thermograph_of(const Game& game) {
  const cgt::Thermograph& graph = game.thermograph();
  std::set<Dyadic> taxes{Dyadic(0)};
  for (const Side side : kSides) {
    for (const cgt::Wall::Segment& segment : graph.walls[side].segments) taxes.insert(segment.from);
  }
  py::list corners;
  for (const Dyadic& tax : taxes) {
    corners.append(py::make_tuple(fraction_of(tax), fraction_of(graph.walls[Side::left].at(tax)),
                                  fraction_of(-graph.walls[Side::right].at(tax))));
  }
  return imported("gamesweep._thermograph", "Thermograph")(
      game, fraction_of(graph.temperature), fraction_of(graph.mean), py::tuple(corners));
}

void define_values(py::class_<Game>& type) {
  using G = const Game&;
  type.def_property_readonly("temperature",
                             [](G g) { return fraction_of(g.thermograph().temperature); })
      .def_property_readonly("mean", [](G g) { return fraction_of(g.thermograph().mean); })
      .def_property_readonly("left_stop", [](G g) { return fraction_of(g.stop(Side::left)); })
      .def_property_readonly("right_stop", [](G g) { return fraction_of(g.stop(Side::right)); })
      .def_property_readonly("left_options", [](G g) { return g.options(Side::left); })
      .def_property_readonly("right_options", [](G g) { return g.options(Side::right); })
      .def_property_readonly("is_number", &Game::is_number)
      .def_property_readonly("outcome", &Game::outcome,
                             "L or R if that player always wins, N if the first, P if the second.")
      .def_property_readonly("birthday", &Game::birthday)
      .def_property_readonly("atomic_weight", &Game::atomic_weight, "None if it has none.")
      .def_property_readonly("reduced_form",
                             [](G g) { return g.after_method("ReducedCanonicalForm"); })
      .def_property_readonly("incentives", [](G g) { return g.incentives({}); })
      .def_property_readonly("left_incentives", [](G g) { return g.incentives(Side::left); })
      .def_property_readonly("right_incentives", [](G g) { return g.incentives(Side::right); })
      .def("thermograph", &thermograph_of);
}

void define_methods(py::class_<Game>& type) {
  using G = const Game&;
  using Given = const py::object&;
  const auto with_one = [](const char* name) {
    return [name](G g, Given given) { return g.after_method(name, {game_of(given)}); };
  };
  type.def("cool", with_one("Cool"), py::arg("tax"), "The game with this tax on every move.")
      .def("heat", with_one("Heat"), py::arg("bonus"),
           "Each move earns this, until a number is reached.")
      .def("norton_product", with_one("NortonProduct"), py::arg("unit"),
           "So many copies of the unit.")
      .def(
          "overheat",
          [](G g, Given unit, Given bonus) {
            return g.after_method("Overheat", {game_of(unit), game_of(bonus)});
          },
          py::arg("unit"), py::arg("bonus"),
          "Heats until an integer is reached, which counts units.")
      .def(
          "freeze", [](G g) { return g.after_method("Freeze"); }, "Cooled by its own temperature.")
      .def(
          "ordinal_sum", [](G g, Given branch) { return g.ordinal_sum(game_of(branch)); },
          py::arg("branch"), "A move in this game wipes out the branch.")
      .def(
          "compare", [](G g, Given other) { return symbol_of(g.compare(game_of(other))); },
          py::arg("other"), "<, >, = or ||.");
}

void define_operators(py::class_<Game>& type) {
  using G = const Game&;
  const auto is_less = [](G a, G b) { return a.number() != b.number() && a.is_at_most(b); };
  type.def("__neg__", &Game::negative)
      .def("__add__", binary([](G a, G b) { return a.plus(b); }))
      .def("__radd__", binary([](G a, G b) { return a.plus(b); }))
      .def("__sub__", binary([](G a, G b) { return a.plus(b.negative()); }))
      .def("__rsub__", binary([](G a, G b) { return b.plus(a.negative()); }))
      .def("__le__", binary([](G a, G b) { return a.is_at_most(b); }))
      .def("__ge__", binary([](G a, G b) { return b.is_at_most(a); }))
      .def("__lt__", binary(is_less))
      .def("__gt__", binary([is_less](G a, G b) { return is_less(b, a); }))
      .def("__eq__", &equals)
      .def("__bool__", [](G g) { return !g.is_number() || g.stop(Side::left) != 0; })
      .def("__hash__",
           [](G g) {
             return g.is_number() ? py::hash(fraction_of(g.stop(Side::left)))
                                  : static_cast<py::ssize_t>(mix(g.number()) >> 2);
           })
      .def(
          "is_confused_with",
          [](G g, const py::object& other) {
            const Game second = game_of(other);
            return !g.is_at_most(second) && !second.is_at_most(g);
          },
          py::arg("other"), "Whether neither is at most the other.");
}

void define_game(py::module_& module) {
  py::class_<Game> type(module, "Game", "A short partizan game, in canonical form.");
  type.attr("__module__") = "gamesweep";
  type.def(py::init([](const py::object& value) { return game_of(value); }), py::arg("value"))
      .def(py::init(&game_of_options), py::arg("left"), py::arg("right"))
      .def("__str__", &Game::text)
      .def("__repr__",
           [](const Game& game) {
             const auto text = game.text_within(kShortText);
             return text ? "Game(" + py::repr(py::str(*text)).cast<std::string>() + ")"
                         : "<a Game whose text is long>";
           })
      .def(py::pickle(&pickled, &unpickled))
      // Pickle's first two protocols cannot make an instance by themselves.
      .def("__reduce__", [](const py::object& game) {
        return py::make_tuple(imported("copyreg", "__newobj__"), py::make_tuple(py::type::of(game)),
                              game.attr("__getstate__")());
      });
  define_values(type);
  define_methods(type);
  define_operators(type);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 gives the signature.
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetString(imported("gamesweep._errors", "InputError").ptr(), error.what());
  }
}

}  // namespace
}  // namespace gamesweep::python

PYBIND11_MODULE(_native, module) {
  pybind11::register_local_exception_translator(&gamesweep::python::translate);
  gamesweep::python::define_game(module);
}
