package io.dorisgraph.benchmarks.snb;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter.Node;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Generates persons and their friendships, after Holme and Kim. A newcomer prefers those who have
 * many friends, which skews the degrees, and the friends of a friend, which closes triangles.
 */
final class People {
  private static final ImmutableList<String> BROWSERS =
      ImmutableList.of("Firefox", "Chrome", "Safari", "Opera");

  /** Persons are compared by identity, since they refer to each other. */
  static final class Person {
    final Node node;
    final Geography.Country country;
    final long joined;
    final String address;
    final String browser;
    final List<Node> interests;
    final List<Person> friends = new ArrayList<>();

    Person(
        Node node,
        Geography.Country country,
        long joined,
        String address,
        String browser,
        List<Node> interests) {
      this.node = node;
      this.country = country;
      this.joined = joined;
      this.address = address;
      this.browser = browser;
      this.interests = interests;
    }
  }

  private final CsvGraphWriter csv;
  private final Dice dice;
  private final Geography geography;
  private final List<Node> tags;

  /** Each person once for each friend, and once more: a draw from these is by degree. */
  private final List<Person> byDegree = new ArrayList<>();

  private final Map<Node, List<Person>> byDegreeInCountry = new HashMap<>();

  People(CsvGraphWriter csv, Dice dice, Geography geography, List<Node> tags) {
    this.csv = csv;
    this.dice = dice;
    this.geography = geography;
    this.tags = tags;
  }

  List<Person> write(int count) {
    List<Person> people = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      // The last third of the time has no newcomers, so that everyone has time to post.
      Person person =
          person(i, Dice.FIRST_DAY + (Dice.LAST_DAY - Dice.FIRST_DAY) * 2 / 3 / count * i);
      for (int tries = i == 0 ? 0 : 2 + dice.count(11); tries > 0; tries--) {
        befriend(person, candidate(person));
      }
      offer(person);
      people.add(person);
    }
    return people;
  }

  private Person person(int number, long joined) {
    Geography.Country country = dice.skewed(geography.countries());
    LocalDate birthday = LocalDate.of(1980, 1, 1).plusDays(dice.between(0, 3_650));
    String address =
        "10.%d.%d.%d".formatted(dice.between(0, 255), dice.between(0, 255), dice.between(1, 254));
    String browser = dice.skewed(BROWSERS);
    Node node =
        csv.vertex(
            "person",
            "person" + number,
            "First" + dice.rank(1_000),
            "Last" + dice.rank(3_000),
            dice.chance(0.5) ? "female" : "male",
            Duration.ofDays(birthday.toEpochDay()).toMillis(),
            birthday.getMonthValue(),
            birthday.getDayOfMonth(),
            joined,
            address,
            browser,
            "en",
            "person" + number + "@example.org");
    csv.edge(node, "isLocatedIn", dice.skewed(country.cities()));
    if (dice.chance(0.8)) {
      csv.edge(
          node,
          "studyAt",
          dice.skewed(geography.mostly(country, dice).universities()),
          dice.between(2000, 2012));
    }
    for (Node company :
        dice.distinct(
            dice.count(2.2), () -> dice.skewed(geography.mostly(country, dice).companies()))) {
      csv.edge(node, "workAt", company, dice.between(2000, 2012));
    }
    List<Node> interests = dice.distinct(1 + dice.count(10), () -> dice.skewed(tags));
    interests.forEach(tag -> csv.edge(node, "hasInterest", tag));
    return new Person(node, country, joined, address, browser, interests);
  }

  private Person candidate(Person person) {
    if (!person.friends.isEmpty() && dice.chance(0.5)) {
      return dice.any(dice.any(person.friends).friends);
    }
    List<Person> compatriots = compatriots(person);
    return dice.any(!compatriots.isEmpty() && dice.chance(0.6) ? compatriots : byDegree);
  }

  /** A friendship is one edge, as in LDBC's files, and is read in both directions. */
  private void befriend(Person person, Person other) {
    if (!other.equals(person) && !person.friends.contains(other)) {
      csv.edge(other.node, "knows", person.node, dice.after(person.joined));
      person.friends.add(other);
      other.friends.add(person);
      offer(person);
      offer(other);
    }
  }

  private void offer(Person person) {
    byDegree.add(person);
    compatriots(person).add(person);
  }

  private List<Person> compatriots(Person person) {
    return byDegreeInCountry.computeIfAbsent(person.country.node(), unused -> new ArrayList<>());
  }
}
