package io.dorisgraph.differential;

import java.util.List;
import java.util.Random;

/** Seeded choices. */
class Dice {
  final Random random;

  Dice(Random random) {
    this.random = random;
  }

  boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  String pick(String... options) {
    return pick(List.of(options));
  }

  <A> A pick(List<A> options) {
    return options.get(random.nextInt(options.size()));
  }
}
