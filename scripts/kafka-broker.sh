#!/usr/bin/env bash
# Runs one Kafka broker in KRaft mode, in the foreground. It needs Java 17, and Maven for the first download.
#   kafka-broker.sh FOLDER [PORT [NAME=VALUE...]]   keeps its data in FOLDER; PORT + 1 is the controller's
#   kafka-broker.sh --download                      only fetches the jars
# KAFKA_HOST is the address to listen on, KAFKA_JARS the folder of the jars, and KAFKA_HEAP the heap's size.
set -euo pipefail
version=4.4.0
jars=${KAFKA_JARS:-${XDG_CACHE_HOME:-$HOME/.cache}/inheritrix/kafka-$version}
[[ $# -gt 0 && $1 != --help ]] || { sed -n '2,5s/^# //p' "$0" >&2; exit 2; }

if [[ ! -d $jars ]]; then
  mkdir -p "$(dirname "$jars")"
  work=$(mktemp -d "$jars.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  dependency() { echo "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>"; }
  cat >"$work/pom.xml" <<POM
<project><modelVersion>4.0.0</modelVersion><groupId>local</groupId><artifactId>broker</artifactId><version>1</version>
<dependencies>$(dependency org.apache.kafka kafka_2.13 $version)$(dependency org.slf4j slf4j-simple 1.7.36)</dependencies>
</project>
POM
  mvn -q -B -f "$work/pom.xml" dependency:copy-dependencies -DoutputDirectory=jars >&2
  [[ -d $jars ]] || mv "$work/jars" "$jars"
  rm -rf "$work"
fi
[[ $1 != --download ]] || exit 0

folder=$1 port=${2:-9092} host=${KAFKA_HOST:-127.0.0.1}
mkdir -p "$folder"
cat >"$folder/server.properties" <<SETTINGS
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@127.0.0.1:$((port + 1))
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://$host:$port,CONTROLLER://127.0.0.1:$((port + 1))
listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT,SASL_SSL:SASL_SSL
log.dirs=$folder/data
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
SETTINGS
printf '%s\n' "${@:3}" >>"$folder/server.properties"

java=(java "-Xmx${KAFKA_HEAP:-1g}" -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp "$jars/*")
if [[ ! -e $folder/data/meta.properties ]]; then
  id=$(head -c 16 /dev/urandom | base64 | tr '+/' 'ab' | tr -d =)
  "${java[@]}" kafka.tools.StorageTool format --cluster-id "$id" --config "$folder/server.properties"
fi
exec "${java[@]}" kafka.Kafka "$folder/server.properties"
