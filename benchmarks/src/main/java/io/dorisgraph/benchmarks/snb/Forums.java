package io.dorisgraph.benchmarks.snb;

import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter.Node;
import io.dorisgraph.benchmarks.snb.People.Person;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates walls and groups, with their posts, comments and likes. Members are mostly friends, so
 * those who have many friends write much.
 */
final class Forums {
  private record Message(Node node, long created, List<Node> tags) {}

  private final CsvGraphWriter csv;
  private final Dice dice;
  private final Geography geography;
  private final List<Person> people;
  private int forums;
  private int messages;

  Forums(CsvGraphWriter csv, Dice dice, Geography geography, List<Person> people) {
    this.csv = csv;
    this.dice = dice;
    this.geography = geography;
    this.people = people;
  }

  void write() {
    for (Person person : people) {
      forum(
          "Wall of ",
          person,
          person.friends.stream().filter(friend -> dice.chance(0.8)).toList(),
          false);
      if (dice.chance(0.5)) {
        forum(
            "Group of ",
            person,
            dice.distinct(2 + dice.count(30), () -> acquaintance(person)),
            true);
      }
    }
  }

  private Person acquaintance(Person person) {
    return person.friends.isEmpty() || dice.chance(0.5)
        ? dice.any(people)
        : dice.any(dice.any(person.friends).friends);
  }

  private void forum(String title, Person moderator, List<Person> members, boolean membersPost) {
    long created = dice.soonAfter(moderator.joined);
    Node forum = csv.vertex("forum", "forum" + forums++, title + moderator.node.id(), created);
    csv.edge(forum, "hasModerator", moderator.node);
    dice.distinct(2, () -> dice.any(moderator.interests))
        .forEach(tag -> csv.edge(forum, "hasTag", tag));
    members.forEach(
        member ->
            csv.edge(
                forum, "hasMember", member.node, dice.after(Math.max(created, member.joined))));
    for (int posts = dice.count(0.39 * members.size()); posts > 0; posts--) {
      Person creator = membersPost ? dice.any(members) : moderator;
      Message post = post(creator, dice.after(Math.max(created, creator.joined)));
      csv.edge(forum, "containerOf", post.node());
      List<Message> thread = new ArrayList<>(List.of(post));
      for (int comments = dice.count(2.2); comments > 0; comments--) {
        thread.add(comment(dice.any(members), dice.any(thread)));
      }
      for (Message message : thread) {
        for (Person fan : dice.distinct(dice.count(1.35), () -> dice.any(members))) {
          csv.edge(fan.node, "likes", message.node(), dice.soonAfter(message.created()));
        }
      }
    }
  }

  private Message post(Person creator, long created) {
    String id = "post" + messages++;
    boolean photo = dice.chance(0.2);
    String content = photo ? "" : dice.words(3 + dice.count(12));
    Node node =
        csv.vertex(
            "post",
            id,
            created,
            creator.address,
            creator.browser,
            content,
            content.length(),
            photo ? id + ".jpg" : "",
            photo ? "" : "en");
    return message(
        node, creator, created, dice.distinct(dice.count(1.7), () -> dice.any(creator.interests)));
  }

  /** It keeps to its parent's topics half of the time. */
  private Message comment(Person creator, Message parent) {
    long created = dice.soonAfter(parent.created());
    String content = dice.words(1 + dice.count(6));
    Node node =
        csv.vertex(
            "comment",
            "comment" + messages++,
            created,
            creator.address,
            creator.browser,
            content,
            content.length());
    csv.edge(node, "replyOf", parent.node());
    return message(
        node,
        creator,
        created,
        dice.distinct(
            dice.count(1.45),
            () ->
                dice.any(
                    parent.tags().isEmpty() || dice.chance(0.5)
                        ? creator.interests
                        : parent.tags())));
  }

  private Message message(Node node, Person creator, long created, List<Node> tags) {
    csv.edge(node, "hasCreator", creator.node);
    csv.edge(node, "isLocatedIn", geography.mostly(creator.country, dice).node());
    tags.forEach(tag -> csv.edge(node, "hasTag", tag));
    return new Message(node, created, tags);
  }
}
