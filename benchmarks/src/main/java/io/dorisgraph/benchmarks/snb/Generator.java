package io.dorisgraph.benchmarks.snb;

import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter.Node;
import java.util.ArrayList;
import java.util.List;

/** A network that a seed decides, with about 300 edges for each person. */
public record Generator(int persons, long seed) implements SocialNetwork.Origin {
  @Override
  public void write(CsvGraphWriter csv) {
    Dice dice = new Dice(seed);
    Geography geography = Geography.write(csv, dice, Math.max(5, persons / 100));
    List<Node> tags = tags(csv, dice);
    List<People.Person> people = new People(csv, dice, geography, tags).write(persons);
    new Forums(csv, dice, geography, people).write();
  }

  private List<Node> tags(CsvGraphWriter csv, Dice dice) {
    List<Node> classes = new ArrayList<>();
    for (int i = 0; i < 70; i++) {
      classes.add(Geography.named(csv, "tagClass", i));
      if (i > 0) {
        csv.edge(classes.get(i), "isSubclassOf", classes.get((i - 1) / 4));
      }
    }
    List<Node> tags = new ArrayList<>();
    for (int i = 0; i < persons; i++) {
      tags.add(Geography.named(csv, "tag", i));
      csv.edge(tags.get(i), "hasType", dice.skewed(classes));
    }
    return tags;
  }
}
