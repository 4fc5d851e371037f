package io.dorisgraph.internal.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.adapter.AdapterSettings;
import io.dorisgraph.internal.adapter.ProjectName;
import java.util.HexFormat;
import java.util.UUID;
import org.projectnessie.model.Validation;

/** What a project's things are called in the lake. */
record Names(String namespace) {
  /** Begins the references whose names we make up. */
  private static final String OURS = "dorisgraph/";

  private static final int MAX_PART = 80;

  static Names of(AdapterSettings settings) {
    String prefix = settings.text("prefix").orElse(ProjectName.USUAL_PREFIX);
    if (!ProjectName.isPrefix(prefix)) {
      throw settings.invalid(
          "prefix", "takes up to 20 small letters, digits and underscores, a letter first");
    }
    return new Names(
        settings
            .project()
            .orElseThrow(
                () ->
                    new DorisGraphException(
                        ErrorCode.INVALID_ARGUMENT,
                        "the adapter lake needs the graph's setting 'project', such as acme/engineering/supply_chain, which names its bucket"))
            .identifier(prefix));
  }

  String bucket() {
    return namespace.replace('_', '-');
  }

  /** No project's own bucket ends so. */
  String coldBucket() {
    return bucket() + "--cold";
  }

  String location(String table) {
    return "s3://" + bucket() + "/" + table;
  }

  /** The world's own name, wherever Nessie takes that. */
  String branch(String world) {
    return isReference(world) && !world.startsWith(OURS) ? world : OURS + "world/" + part(world);
  }

  String tag(String world, String tag) {
    return OURS + "tag/" + namespace + "/" + part(world) + "/" + part(tag);
  }

  /** Holds the events that a copy of a database has of a world. */
  String copyBranch(String world, long place) {
    return OURS + "copy/" + part(world) + "/" + HexFormat.of().toHexDigits(place);
  }

  String workBranch() {
    return OURS + "work/" + UUID.randomUUID();
  }

  static boolean isReference(String name) {
    return Validation.isValidReferenceName(name) && !Validation.isForbiddenReferenceName(name);
  }

  /** One step of a path. What has lost something gets a dot, and a hash. */
  private static String part(String name) {
    String plain = Ascii.truncate(name.replaceAll("[^A-Za-z0-9_-]", "-"), MAX_PART, "");
    return plain.equals(name)
        ? name
        : plain + "." + Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 24);
  }
}
