import { Samples } from "../core/samples";
import { intAt, reserve, reserveZeros } from "../core/workspace";
import { Member } from "./member";

/** What the host asks about: some samples, and the members that answer for them. */
@unmanaged
export class Call {
  members: usize;
  memberCount: i32;
  classes: i32;
  samples: Samples;
  /** Scratch for the count rule: a zero for each class. */
  classTotals: usize;
  /** For a vote, another box of the winner's class may stand in for it. */
  isVote: bool;

  member(index: i32): Member {
    return changetype<Member>(intAt(this.members, index));
  }
}

export function describeCall(members: usize, memberCount: i32, classes: i32, samples: Samples): Call {
  const call = changetype<Call>(reserve(offsetof<Call>()));
  call.members = members;
  call.memberCount = memberCount;
  call.classes = classes;
  call.samples = samples;
  call.classTotals = reserveZeros(classes);
  call.isVote = false;
  return call;
}
