package io.dorisgraph.benchmarks.snb;

import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The generator's places, and the organisations in them. */
record Geography(List<Country> countries) {
  private static final int CONTINENTS = 5;
  private static final int CITIES = 10;

  record Country(Node node, List<Node> cities, List<Node> universities, List<Node> companies) {}

  static Geography write(CsvGraphWriter csv, Dice dice, int size) {
    List<Node> continents =
        IntStream.range(0, CONTINENTS).mapToObj(i -> named(csv, "continent", i)).toList();
    List<Country> countries = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Country country =
          new Country(
              named(csv, "country", i), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      csv.edge(country.node(), "isPartOf", dice.any(continents));
      for (int number = i * CITIES; number < (i + 1) * CITIES; number++) {
        Node city = named(csv, "city", number);
        Node university = named(csv, "university", number);
        Node company = named(csv, "company", number);
        csv.edge(city, "isPartOf", country.node());
        csv.edge(university, "isLocatedIn", city);
        csv.edge(company, "isLocatedIn", country.node());
        country.cities().add(city);
        country.universities().add(university);
        country.companies().add(company);
      }
      countries.add(country);
    }
    return new Geography(countries);
  }

  /** Writes a vertex that has only a name and a URL. */
  static Node named(CsvGraphWriter csv, String label, int number) {
    return csv.vertex(
        label, label + number, label + "_" + number, "https://example.org/" + label + "/" + number);
  }

  /** As a rule the given country, and otherwise any, a populous one more likely. */
  Country mostly(Country home, Dice dice) {
    return dice.chance(0.85) ? home : dice.skewed(countries);
  }
}
